"""The numbers by which throws are told from other things. Lengths are in a die's own size."""

# When a die rests
REST_S = 0.12
"""A die rests once it has lain alike for this long: three frames."""
REST_UNDER_HAND_S = 0.6
"""The same under a hand, which may be holding it."""
STILL = 0.08
"""Two readings of a die that lies still are no further apart."""
SAME_DIE = 0.35
"""Two dice are further apart than this, even if one is half behind the other."""
ALIKE, UNLIKE = 0.8, 0.5
"""Two pictures of a die that lies still correlate better than the first; or in dim light, than the second."""
LEGIBLE, PLAINLY_A_DIE = 0.4, 0.92
"""A knuckle or a coin has less legibility than the first, and less chance of being a die than the second."""

# Whether it was thrown
UNMOVED, NUDGED = 0.2, 1.5
"""How far off a die that was not touched is found again, and how far a finger flicks one."""
UNTURNED_DEG = 15
"""A die that slides across the tray seems to turn by less than this, through perspective alone."""
GLANCE_S = 0.5
"""No die is picked up and thrown while it is out of sight for less than this."""
PUSH_S = 1.0
"""A hand that pushes a die hides it for less than this."""
TUMBLE_S, TUMBLE_FRAMES = 0.3, 2
"""A tumble shows in so many frames, within this time before the die rests."""

# When the throw is over
QUIET_S = 0.19
"""Nothing has rolled for this long. A die can balance on an edge for a moment."""
DOUBT_S = 0.45
"""A die that is not sure is read for this long, in the mean of its frames. One that leans may yet fall."""
PATIENCE_S = 2.5
"""The longest wait for a hand to leave, for the other die to stop, or for the lens to focus."""
LONE_PATIENCE_S = 0.6
"""The same in a tray that has only ever held one die."""
ABANDONED_S = 1.2
"""No hand keeps still for so long. What seems to is a shadow, or something that was put down."""

# When to look
STIRRED_S = 0.3
"""Dice are looked for where something has moved within this time."""
CALM_S = 0.5
"""After so long without movement, every other frame is set aside, and opened only if the next has changed."""
BACKDROP_S = 3.0
"""The picture of a still tray is renewed this often, as the light can change too slowly to be movement."""
LONGEST_STEP_S = 0.1
"""From one frame to the next. A slower stream has none to spare."""
MOST_AVERAGED = 8
"""Frames. Each one more takes out less noise than the one before."""
