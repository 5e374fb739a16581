"""The moving picture of each spectacle. Times are seconds from its start; `spot` is its square."""

import math

from companion.rules import Card, Character, Deck, Faction
from companion.table.present.spectacles import Occasion, Spectacle
from companion.ui.kit import theme
from companion.ui.kit.motion import Pose, Sprite, eased, share, there_and_back
from companion.ui.kit.pane import Pane
from companion.ui.kit.rect import Rect

GORE = theme.rgb(0xC4202B)
RAYS_DEGREES_A_SECOND = 14
DRIPS = ((0.04, 0.55), (0.09, 0.3), (0.15, 0.72), (0.2, 0.42), (0.82, 0.36), (0.88, 0.66), (0.95, 0.48))
"""Where each runs down and how far, as shares of the stage. They leave the middle to the emblem."""
SPARKS = 12
_GOLDEN_RATIO = 0.618
"""Its multiples scatter evenly, and need no dice."""


def hue_of(spectacle: Spectacle) -> theme.Rgba:
    match spectacle.subject:
        case Character(faction=faction) | (Faction() as faction):
            return theme.FACTIONS[faction.word]
        case Card(deck=deck) | (Deck() as deck):
            return theme.DECKS[deck.word]
        case None:
            return theme.GOLD
    return theme.MIST


def draw(pane: Pane, stage: Rect, spot: Rect, spectacle: Spectacle) -> Pose:
    """It hides all that is under the stage, from its first frame to its last."""
    occasion, hue = spectacle.occasion, hue_of(spectacle)
    light = {Occasion.KILL: GORE, Occasion.WIN: theme.GOLD}.get(occasion, hue)
    pane.panel(stage, theme.mixed(theme.NIGHT, light, 0.13))
    strength = 0.75 if occasion in (Occasion.REVEAL, Occasion.KILL, Occasion.WIN) else 0.3
    turn_rays = pane.rays(stage.inset(3), spot.inset(-spot.w * 0.75), theme.faded(light, strength))
    picture = _PICTURES[occasion](pane, stage, spot, spectacle.subject.word if spectacle.subject else "", hue)
    pane.panel(stage, theme.CLEAR, light, edge_width=2)

    def pose(at_s: float) -> None:
        turn_rays(at_s * RAYS_DEGREES_A_SECOND)
        picture(at_s)

    return pose


def _medallion(pane: Pane, spot: Rect, icon: str, hue: theme.Rgba, *, back: bool = False) -> Sprite:
    with pane.sprite(spot, fleeting=back) as sprite:
        pane.icon(spot, "round", theme.mixed(theme.NIGHT, hue, 0.1))
        pane.icon(spot, "medallion", hue)
        pane.icon(spot.inset(spot.w * 0.17), icon, hue)
    return sprite


def _icon(pane: Pane, rect: Rect, icon: str, hue: theme.Rgba) -> Sprite:
    with pane.sprite(rect) as sprite:
        pane.icon(rect, icon, hue)
    return sprite


def _turn_over(back: Sprite, face: Sprite, turned: float, *, scale: float = 1, degrees: float = 0) -> None:
    facing = math.cos(math.pi * turned)
    back.pose(width=abs(facing), scale=scale, degrees=degrees, opacity=facing > 0)
    face.pose(width=abs(facing), scale=scale, degrees=degrees, opacity=facing <= 0)


def _reveal(pane: Pane, _stage: Rect, spot: Rect, emblem: str, hue: theme.Rgba) -> Pose:
    """The card is turned over, and a ring spreads from it."""
    ring = _icon(pane, spot, "medallion", hue)
    back, face = _medallion(pane, spot, "card", theme.DIM, back=True), _medallion(pane, spot, emblem, hue)

    def pose(at_s: float) -> None:
        scale = 0.7 + 0.3 * eased(at_s, 0, 0.5) + 0.08 * there_and_back(at_s, 0.35, 0.8)
        _turn_over(back, face, share(at_s, 0.1, 0.5), scale=scale)
        spread = eased(at_s, 0.5, 1.3)
        ring.pose(scale=1 + 0.45 * spread, opacity=(at_s > 0.5) * (1 - spread))

    return pose


def _kill(pane: Pane, stage: Rect, spot: Rect, emblem: str, hue: theme.Rgba) -> Pose:
    """A stroke knocks the emblem askew, blood runs, and a skull is stamped on it."""
    drips = []
    for across, length in DRIPS:
        run = Rect(stage.x + across * stage.w - 3, stage.top - 2 - length * stage.h, 6, length * stage.h)
        with pane.sprite(run.moved(0, run.h / 2)) as drip:  # so that it grows from the top
            pane.panel(run, theme.faded(GORE, 0.7), radius=3)
        drips.append(drip)
    victim = _medallion(pane, spot, emblem, hue)
    stroke = _icon(pane, spot, "slash", theme.INK)
    seal = spot.centred(spot.w * 0.44).moved(spot.w * 0.36, -spot.w * 0.28)
    skull = _medallion(pane, seal, "skull", theme.INK)

    def pose(at_s: float) -> None:
        stroke.pose(scale=1.25 * eased(at_s, 0.25, 0.45), opacity=1 - share(at_s, 0.55, 0.9))
        shudder = math.sin(at_s * 55) * there_and_back(at_s, 0.3, 0.75)
        victim.pose(x=spot.w * 0.04 * shudder, degrees=14 * eased(at_s, 0.35, 1.1))
        stamped = eased(at_s, 0.8, 1.05)
        skull.pose(scale=2 - stamped, opacity=stamped)
        for place, drip in enumerate(drips):
            run = max(eased(at_s, 0.3 + 0.1 * (place % 3), 2.4), 0.01)
            drip.pose(scale=run, width=1 / run)

    return pose


def _card(pane: Pane, _stage: Rect, spot: Rect, icon: str, hue: theme.Rgba) -> Pose:
    """It comes off the deck and is turned over."""
    card = spot.centred(spot.w * 0.72, spot.h * 0.94)
    for degrees in (20, -16):
        with pane.sprite(card) as below:
            pane.panel(card, theme.mixed(theme.NIGHT, hue, 0.3))
        below.pose(degrees=degrees, scale=0.9)
    with pane.sprite(card) as back:
        pane.panel(card, theme.mixed(theme.NIGHT, hue, 0.45))
        pane.icon(card.inset(card.w * 0.25), "spark", theme.faded(theme.NIGHT, 0.6))
    with pane.sprite(card) as face:
        pane.panel(card, hue)
        pane.panel(card.inset(card.w * 0.05), theme.CLEAR, theme.faded(theme.NIGHT, 0.6), radius=5)
        pane.icon(card.inset(card.w * 0.14), icon, theme.NIGHT)

    def pose(at_s: float) -> None:
        lifted = eased(at_s, 0, 0.5)
        scale = 0.9 + 0.1 * lifted + 0.1 * there_and_back(at_s, 0, 0.6)
        _turn_over(back, face, share(at_s, 0.05, 0.4), scale=scale, degrees=-9 * (1 - lifted))

    return pose


def _miss(pane: Pane, _stage: Rect, spot: Rect, colour: str, _hue: theme.Rgba) -> Pose:
    """The target leaps aside, and the stroke cuts the air."""
    stroke = _icon(pane, spot.inset(spot.w * 0.05).moved(-spot.w * 0.1, 0), "slash", theme.INK)
    with pane.sprite(spot) as target:
        pane.pawn(spot.centred(spot.w * 0.55), colour)

    def pose(at_s: float) -> None:
        aside, hop = eased(at_s, 0.05, 0.4), there_and_back(at_s, 0.05, 0.4)
        target.pose(x=spot.w * 0.28 * aside, y=spot.h * 0.2 * (hop - aside), degrees=-25 * hop)
        stroke.pose(scale=eased(at_s, 0.2, 0.45), opacity=1 - 0.35 * share(at_s, 0.6, 1.2))

    return pose


def _block(pane: Pane, _stage: Rect, spot: Rect, colour: str, hue: theme.Rgba) -> Pose:
    """A shield comes up, and the stroke glances off it."""
    with pane.sprite(spot) as target:
        pane.icon(spot.inset(spot.w * 0.04), "shield", hue)
        pane.pawn(spot.centred(spot.w * 0.42).moved(0, spot.h * 0.03), colour)
    stroke = _icon(pane, spot, "slash", theme.INK)

    def pose(at_s: float) -> None:
        target.pose(scale=0.6 + 0.4 * eased(at_s, 0, 0.25) - 0.08 * there_and_back(at_s, 0.35, 0.55))
        glanced = eased(at_s, 0.4, 0.9)
        stroke.pose(scale=eased(at_s, 0.2, 0.4), degrees=50 * glanced, opacity=1 - glanced)

    return pose


def _win(pane: Pane, stage: Rect, spot: Rect, emblem: str, hue: theme.Rgba) -> Pose:
    """The winner's emblem is crowned among rising sparks."""
    sky = stage.inset(14)
    sparks = [
        _icon(pane, Rect(sky.x + (sky.w - 16) * place / (SPARKS - 1), sky.y, 16, 16), "spark", theme.GOLD)
        for place in range(SPARKS)
    ]
    winner = _medallion(pane, spot.cut_bottom(spot.h * 0.8)[0].centred(spot.h * 0.8), emblem or "attack", hue)
    crown = _icon(pane, spot.cut_top(spot.h * 0.4)[0].moved(0, spot.h * 0.09), "crown", theme.GOLD)

    def pose(at_s: float) -> None:
        winner.pose(scale=eased(at_s, 0, 0.45) + 0.12 * there_and_back(at_s, 0.2, 0.7))
        landed = eased(at_s, 0.6, 1.1)
        crown.pose(scale=2.2 - 1.2 * landed, degrees=25 * (1 - landed), opacity=landed)
        for place, spark in enumerate(sparks):
            height = (at_s * 0.3 + place * _GOLDEN_RATIO) % 1
            spark.pose(y=(sky.h - 16) * height, opacity=there_and_back(height, 0, 1) * share(at_s, 0.3, 1))

    return pose


_PICTURES = {
    Occasion.REVEAL: _reveal,
    Occasion.KILL: _kill,
    Occasion.CARD: _card,
    Occasion.MISS: _miss,
    Occasion.BLOCK: _block,
    Occasion.WIN: _win,
}
