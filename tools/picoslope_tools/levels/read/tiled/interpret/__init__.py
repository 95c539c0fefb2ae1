"""Says what each part of a map is for, as artwork or in the colour code."""
