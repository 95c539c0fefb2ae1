"""`picoslope bench`: what a frame costs. docs/performance.md gives the method."""
