"""Wi-Fi, through NetworkManager. It alone keeps the passwords."""
