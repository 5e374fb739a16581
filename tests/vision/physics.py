"""Dice as rigid bodies, which bounce off the floor, the walls and each other.

Lengths are in edges of the d6, which is 16 mm. A point that sinks into something is pushed back by a stiff,
damped spring, and rubs along it.
"""

import itertools
from dataclasses import replace

import cv2
import numpy as np

from vision.scenes.rig import DEPTH, WIDTH

GRAVITY = 9810 / 16
STEP_S, LONGEST_S = 1 / 900, 2.5
SPRING, DAMPER, FRICTION = 90_000, 55, 0.45
INERTIA = {6: 1 / 6, 4: 1 / 20}
"""By the number of faces, for a unit of mass and of edge. It is the same about every axis."""
AT_REST = 0.12
"""The speed of a corner, in edges a second."""
TRAY_NORMALS = np.array([[0, 0, 1.0], [1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]])
TRAY_OFFSETS = np.array([0, WIDTH, WIDTH, DEPTH, DEPTH]) / -2


def _skew(vector):
    """`points @ _skew(v)` is the cross product of v with each point, and much quicker than np.cross."""
    x, y, z = vector.tolist()
    return np.array([[0, z, -y], [-z, 0, x], [y, -x, 0]])


class Flight:
    """One body on its way."""

    def __init__(self, body, velocity=(0, 0, 0), spin=(0, 0, 0)):
        self.body, self.position, self.rotation = body, body.position, body.rotation
        self.velocity, self.spin = np.array(velocity, float), np.array(spin, float)
        pairs = list(itertools.combinations(body.shape.vertices, 2))
        edge = min(np.linalg.norm(one - other) for one, other in pairs)
        middles = [(one + other) / 2 for one, other in pairs if np.linalg.norm(one - other) < edge * 1.01]
        self.corners, self.points = body.shape.vertices, np.vstack([body.shape.vertices, middles])
        self.inertia = INERTIA.get(len(body.shape.normals), 1 / 8) * edge**2

    @property
    def now(self):
        return replace(self.body, position=self.position, rotation=self.rotation)

    @property
    def speed(self):
        return np.abs(self.velocity).max() + np.abs(self.spin).max() * 0.7

    def _velocities(self, points):
        return self.velocity + (points - self.position) @ _skew(self.spin)

    def _push(self, points, impulses):
        moment = (points - self.position).T @ impulses
        self.velocity = self.velocity + impulses.sum(axis=0)
        self.spin = self.spin + (moment - moment.T)[[1, 2, 0], [2, 0, 1]] / self.inertia

    def _collide(self, points, normals, depths, other=None):
        velocities = self._velocities(points) - (other._velocities(points) if other else 0)
        parting = (velocities * normals).sum(axis=1, keepdims=True)
        pressing = np.maximum(SPRING * depths[:, None] - DAMPER * parting, 0) * STEP_S
        sliding = velocities - parting * normals
        speeds = np.sqrt((sliding * sliding).sum(axis=1, keepdims=True)) + 1e-9
        # Friction can stop a point, but not drive it backwards.
        impulses = normals * pressing - sliding * np.minimum(FRICTION * pressing / speeds, 0.2 / len(points))
        self._push(points, impulses)
        if other:
            other._push(points, -impulses)

    def meet_the_tray(self):
        points = self.corners @ self.rotation.T + self.position
        depths = TRAY_OFFSETS - points @ TRAY_NORMALS.T
        point, plane = np.nonzero(depths > 0)
        if len(point):
            self._collide(points[point], TRAY_NORMALS[plane], depths[point, plane])

    def meet(self, other):
        if np.abs(self.position - other.position).max() < 1.7:
            points = self.points @ self.rotation.T + self.position
            normals = other.body.shape.normals @ other.rotation.T
            depths = other.body.shape.offsets - (points - other.position) @ normals.T
            if (inside := depths.min(axis=1) > 0).any():
                faces = depths[inside].argmin(axis=1)
                self._collide(points[inside], normals[faces], depths[inside].min(axis=1), other)

    def step(self):
        self.velocity = self.velocity - (0, 0, GRAVITY * STEP_S)
        self.position = self.position + self.velocity * STEP_S
        self.rotation = cv2.Rodrigues(self.spin * STEP_S)[0] @ self.rotation


def fall(flights, every_s):
    """The bodies at each interval, until all of them rest."""
    moments, still_steps = [], 0
    for step in range(round(LONGEST_S / STEP_S)):
        if step % round(every_s / STEP_S) == 0:
            moments.append([flight.now for flight in flights])
        for one, other in itertools.permutations(flights, 2):
            one.meet(other)
        for flight in flights:
            flight.step()
            flight.meet_the_tray()
        still_steps = (
            still_steps + 1 if all(flight.speed < AT_REST + GRAVITY * STEP_S for flight in flights) else 0
        )
        if still_steps > 30:
            break
    at_rest = [flight.now for flight in flights]
    while moments and all(map(_seems_to_lie_as, moments[-1], at_rest)):
        moments.pop()
    return [*moments, at_rest]


def _seems_to_lie_as(body, other):
    return np.abs(body.outline() - other.outline()).max() < 0.03
