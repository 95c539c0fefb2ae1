"""From a picture or a map to a Drawing."""
