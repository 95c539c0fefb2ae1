"""What has gone wrong since power-on. It outlasts the scene in which it happened."""


class Troubles:
    def __init__(self) -> None:
        self.message = ""  # for the player, on a notice, before anything else happens
        self.unsaved: list[bytes] = []  # lines of the save that could not be written
        self.unreadable = False  # whether the last reading of the save failed
        self.left_out: list[str] = []  # levels that turned out to be damaged

    def tell(self, message: str) -> None:
        """The message replaces any that has not been shown yet."""
        self.message = message

    def take_message(self) -> str:
        message = self.message
        self.message = ""
        return message
