"""Random text that someone may have to read off the screen and type in."""

LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
"""None is mistaken for another."""


def new_password(length: int) -> str:
    import secrets  # kept out of the start-up

    return "".join(secrets.choice(LETTERS) for _letter in range(length))
