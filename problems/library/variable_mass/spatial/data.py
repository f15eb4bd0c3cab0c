"""The standard aircraft and the rocket: their ports, values and requirements."""

NOZZLE = {"speed": "w_j", "pressure": "p_j", "area": "A_j"}
INTAKE = {"speed": "w_in", "pressure": "p_in", "area": "A_in"}
REAR = ("-sin(beta)", 0, "cos(beta)")
PORTS = (
    {"position": ("a", 0, "h"), "blows": (0, "-sin(delta)", "cos(delta)"), "flow": "Q_1"},
    {"position": ("-b", "c", "h"), "blows": REAR, "flow": "Q_2"},
    {"position": ("-b", "-c", "h"), "blows": REAR, "flow": "Q_3"},
    {"position": ("l_in", "c_in", "-h_in"), "faces": (1, 0, 0), "flow": "Q_a", "pair": True},
)

# Name, range, nominal value. One of the ports' values is given only if a port uses it.
OF_PORTS = (
    ("a", "2.9 to 3.5 m", "3.2"),
    ("b", "1.7 to 2.1 m", "1.9"),
    ("c", "1.2 to 1.5 m", "1.3"),
    ("h", "0.60 to 0.80 by 0.05 m", "0.7"),
    ("l_in", "1.2 to 1.6 m", "1.5"),
    ("c_in", "0.50 to 0.70 by 0.05 m", "0.6"),
    ("h_in", "0.30 to 0.45 by 0.05 m", "0.4"),
    ("beta", "20 to 30 deg", "20 deg"),
    ("delta", "8 to 15 deg", "10 deg"),
    ("Q_1", "39 to 44 kg/s", "40"),
    ("Q_2", "32 to 35 kg/s", "34"),
    ("Q_3", "23 to 28 kg/s", "26"),
    ("Q_a", "92 to 104 kg/s", "98"),  # if it can be, it is the nozzles' flow less Q_f
    ("Q_f", "2 kg/s", "2"),  # the fuel flow, which is not shown
    ("w_j", "500 to 600 by 10 m/s", "550"),
    ("p_j", "120000 to 145000 by 5000 Pa", "130000"),
    ("A_j", "0.10 to 0.14 m^2", "0.12"),
    ("w_in", "110 to 150 by 5 m/s", "130"),
    ("p_in", "94000 to 98000 by 500 Pa", "96000"),
    ("A_in", "0.60 to 0.75 m^2", "0.68"),
)
OF_HOVER = (
    ("M_h", "5000 to 7000 by 100 kg", "6000"),
    ("g", "9.81 m/s^2", "9.81"),
)
OTHERS = (
    ("p_a", "101325 Pa", "101325"),
    ("I_x", "4500 to 6000 by 100 kg*m^2", "5200"),
    ("I_y", "26000 to 28000 by 500 kg*m^2", "27000"),
    ("I_z", "29000 to 30500 by 500 kg*m^2", "30000"),
    ("K", "1000 to 2000 by 100 kg*m^2/s", "1500"),
    ("omega_x", "0.27 to 0.40 rad/s", "0.3"),
    ("omega_y", "0.18 to 0.24 rad/s", "0.2"),
    ("omega_z", "-0.16 to -0.08 rad/s", "-0.15"),
)
OF_ROCKET = (
    ("M_0", "250 to 400 by 10 kg", "300"),
    ("M_f", "90 to 160 by 5 kg", "120"),
    ("Q", "8 to 14 kg/s", "9"),
    ("l_n", "0.70 to 0.90 m", "0.8"),
    ("R_n", "0.20 to 0.35 m", "0.3"),
    ("r_g", "0.45 to 0.60 m", "0.55"),
    ("r_s", "0.20 to 0.28 m", "0.24"),
    ("Omega_0", "0.05 to 0.30 by 0.05 rad/s", "0.2"),
    ("omega_0", "3 to 8 by 0.5 rad/s", "6"),
)
VALUES = (*OF_PORTS, *OF_HOVER, *OTHERS, *OF_ROCKET)
REQUIRE = ("abs(R_n - r_s) >= 0.1*r_s", "l_n >= 1.2*r_g")
REQUIRE_OF_STANDARD = ("D_xx*D_zz > 2*D_xz^2",)
LIMITS = ("0 < M_f < M_0", "Q > 0", "r_g > 0", "r_s > 0")
# The rocket shares no formula with the aircraft, and the other two are near their like by nature.
MAY_BE_ALIKE = (*(name for name, *_ in OF_ROCKET), "p_a", "I_z")
