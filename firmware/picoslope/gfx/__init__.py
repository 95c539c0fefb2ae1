"""The one-bit renderer. It draws in the panel's own byte order, and allocates nothing."""
