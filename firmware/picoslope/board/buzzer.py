"""A passive buzzer. PWM makes the tone by itself, so nothing here waits."""

from machine import PWM, Pin

from picoslope.board.wiring import NO_PIN


class Buzzer:
    def __init__(self, pin: int) -> None:
        self._pin = pin
        self._pwm = None if pin == NO_PIN else PWM(Pin(pin), freq=440, duty_u16=0)

    def tone(self, hertz: int) -> None:
        """0 is silence, with the pin low."""
        if self._pwm:
            if hertz:
                self._pwm.freq(hertz)
            self._pwm.duty_u16(32768 if hertz else 0)

    def close(self) -> None:
        if self._pwm:
            self._pwm.deinit()
            self._pwm = None
            Pin(self._pin, Pin.OUT, value=0)  # or it could stop high
