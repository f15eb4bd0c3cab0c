"""An oracle for vehicles of variable mass: parcels of gas, in a fixed frame. It has no formula for
a thrust, a Coriolis force or a damping moment."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

STILL = np.zeros(3)


class Hole(NamedTuple):
    position: np.ndarray
    normal: np.ndarray
    flow: float  # negative inwards
    speed: float  # negative inwards
    push: float  # the excess pressure times the area


def external_loads(holes, omega=STILL, alpha=STILL, inertia=STILL, rotor=STILL, growth=STILL):
    """The force and the moment about C that a motion needs, with C at a constant velocity.

    In one step a parcel crosses each port, and the next takes its place in the middle of the duct.
    Everything together gains only the impulse of the pressures and of these loads.
    """
    velocity, step = np.array([7.0, -4.0, 3.0]), 1e-6

    def particle(mass, place, speed):
        return mass * np.concatenate([speed, np.cross(place, speed)])

    def inside(time):
        turn = Rotation.from_rotvec(omega * time + alpha * time**2 / 2).apply
        rates, centre = omega + alpha * time, velocity * time
        total = particle(10 - time * sum(hole.flow for hole in holes), centre, velocity)
        total[3:] += turn((inertia + growth * time) * rates + rotor)
        for hole in holes:
            middle, along = hole.position / 2, np.sign(hole.flow) * hole.position / step
            speed = velocity + turn(np.cross(rates, middle) + along)
            total += particle(abs(hole.flow) * step, centre + turn(middle), speed)
        return total

    gained = inside(step / 2) - inside(-step / 2)
    for hole in holes:
        speed = velocity + np.cross(omega, hole.position) + hole.speed * hole.normal
        gained += particle(hole.flow * step, hole.position, speed)
        gained += particle(hole.push * step, hole.position, hole.normal)
    return gained[:3] / step, gained[3:] / step


def burn(given, parcels=300, nozzles=7):
    """The rocket's spin and transverse rate at burnout. Each parcel leaves in mid-step."""
    angles = 2 * np.pi * np.arange(nozzles) / nozzles
    ring = given["R_n"] * np.array([0 * angles, np.cos(angles), np.sin(angles)]).T
    ring -= [given["l_n"], 0, 0]
    shape = np.array([given["r_s"], given["r_g"], given["r_g"]]) ** 2
    parcel, mass = (given["M_0"] - given["M_f"]) / parcels, given["M_0"]
    # Between parcels the rocket coasts, which changes neither its spin nor its transverse rate.
    held = mass * shape * [given["omega_0"], 0.6 * given["Omega_0"], 0.8 * given["Omega_0"]]

    def carried(held, mass):
        speeds = np.cross(held / (mass * shape), ring) - [2000, 0, 0]
        return parcel * np.cross(ring, speeds).mean(axis=0)

    for _ in range(parcels):
        held = held - carried(held - carried(held, mass) / 2, mass - parcel / 2)
        mass -= parcel
    spin, *across = held / (mass * shape)
    return spin, np.hypot(*across)
