"""What small grey glimpses of a stream show: the camera's tremor, movement, hands and hindrances."""
