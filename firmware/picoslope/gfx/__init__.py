"""The one-bit renderer. It draws into 1,024 bytes in the panel's own order, and allocates nothing."""
