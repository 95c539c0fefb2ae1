"""picoslope: the firmware. The same files run on a Pico and in the simulator."""
