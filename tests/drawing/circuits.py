"""Circuits to draw: those of a textbook as short netlists, and random ones."""

from random import Random

from dashpot.networks import elements
from dashpot.networks.reading import circuit_network

KINDS = {
    "R": elements.Resistor,
    "L": elements.Inductor,
    "C": elements.Capacitor,
    "v": elements.VoltageSource,
    "i": elements.CurrentSource,
}
# An element is its name and its ends, then perhaps the names across and through it. An op-amp's
# ends are plus, minus and out. N is a resistor with a law.
TEXTBOOK = {
    "series": "v_s a 0, R a b, L b o, C o 0",
    "parallel": "i_s 0 o, R o 0, L o 0, C o 0",
    "two capacitors": "v_s a 0, R a o, C1 o 0 v_C, C2 o 0",
    "two sources": "v_s a 0, R1 a b, L b o, C o 0, R2 o 0, i_s 0 o",
    "two loops": "v_1 a 0, R1 a b - i_1, L b 0, R2 b c v_R i_2, v_2 c 0",
    "three sources": "v_1 a 0, R1 a b, R2 b m, v_2 m 0, L b c, C c 0, R3 c d, v_3 d 0",
    "ladder": "v_s a 0, R1 a b, C1 b 0, R2 b c, C2 c 0, R3 c o, C3 o 0",
    "lead": "v_s a 0, R1 a o, C a o, R2 o 0",
    "lag": "v_s a 0, R1 a o, R2 o m, C m 0",
    "trap": "v_s a 0, R1 a b, L b m, C m 0, R2 b o, R3 o 0",
    "branches": "i_s 0 a, R1 a b, L b 0, R2 a c, C c 0",
    "open output": "v_s a 0, R1 a b, C b 0, R2 b o",
    "bridged T": "v_s a 0, C1 a b, C2 b o, R1 b 0, R2 a o",
    "loaded bridged T": "v_s a 0, R1 a b, R2 b o, C1 b 0, C2 a o, R_L o 0",
    "twin T": "v_s a 0, R1 a b, R2 b o, C3 b 0, C1 a c, C2 c o, R3 c 0, R_L o 0",
    "Wheatstone": "v_s d 0, R_s d a, R1 a b, R2 b 0, R3 a c, R4 c 0, R_m b c v_m i_m",
    "floating source": "R1 b 0, v_s a b, L a o, C o 0, R2 o 0",
    "supernode": "i_s 0 a, R1 a 0, v_1 a b, R2 a b, C b 0, L b 0",
    "nonlinear": "v_s a 0, R a b, L b o, C o 0, N o 0 - i_N",
    "motor": "v_s a 0, R a b, L b c - i, K c 0 e_b",
    "generator": "K c 0, R1 c b, L b o, R2 o 0",
    "long names": "v_supply input 0, R_source input middle v_drop i_supply, "
    "C_filter middle 0 - i_ripple, L_choke middle output, R_load output 0 v_load i_load",
    "two loops that share ground": "v_1 a 0, R1 a b, C1 b 0, i_2 0 c, R2 c 0, L c 0",
    "motor first": "v_s a 0, K a b, R b c, L c 0",
    "inverting": "v_s a 0, R1 a n, R2 n o, U 0 n o",
    "band-pass": "v_s a 0, R1 a b, C1 b n v_1, R2 n o, C2 n o v_2, U 0 n o",
    "non-inverting": "v_s a 0, U a n o, R1 n 0, R2 n o",
    "follower": "v_s a 0, R a p, C p 0, U p o o, R_L o 0",
    "summing": "v_1 a 0, v_2 b 0, v_3 c 0, R1 a n, R2 b n, R3 c n, R_f n o, U 0 n o",
    "difference": "v_1 a 0, v_2 b 0, R1 a n, R2 n o, R3 b p, R4 p 0, U p n o",
    "all-pass": "v_s a 0, R1 a n, R2 n o, R a p, C p 0, U p n o",
    "current to voltage": "i_s 0 n, R n o, C n o, U 0 n o",
    "Sallen-Key": "v_s a 0, R1 a b, R2 b p, C1 b o, C2 p 0, U p o o",
    "Sallen-Key with gain": "v_s a 0, R1 a b, R2 b p, C1 b o, C2 p 0, U p n o, R3 n 0, R4 n o",
    "multiple feedback": "v_s a 0, R1 a b, C1 b 0, R2 b o, R3 b n, C2 n o, U 0 n o",
    "T feedback": "v_s a 0, R1 a n, R2 n t, R3 t 0, R4 t o, U 0 n o",
    "cascade": "v_s a 0, R1 a n, C1 n b, U1 0 n b, R2 b p, C2 p 0, U2 p m c, R3 m 0, R4 m c, "
    "R5 c k, R6 k o, U3 0 k o",
    "biquad": "v_s a 0, R1 a n, C1 n b, R2 n b, U1 0 n b, R3 b m, C2 m c, U2 0 m c, R4 c k, "
    "R5 k o, U3 0 k o, R6 o n",
    "PID": "v_s a 0, R1 a n, R2 n b, U1 0 n b, R3 a m, C1 m c, U2 0 m c, C2 a k, R4 k d, "
    "U3 0 k d, R5 b e, R6 c e, R7 d e, R8 e o, U4 0 e o",
    "instrumentation": "v_1 a 0, v_2 b 0, U1 a n c, U2 b m d, R1 n c, R_g n m, R2 m d, R3 c k, "
    "R4 k o, R5 d p, R6 p 0, U3 p k o",
    "driven motor": "v_s a 0, R1 a n, R2 n b, U 0 n b, R b c, L c d, K d 0",
}


# Each runs from node a to node o.
STAGES = (
    "R1 a n, R2 n o, U 0 n o",
    "R1 a b, C1 b n, R2 n o, C2 n o, U 0 n o",
    "R1 a n, C1 a n, C2 n b, R2 b o, U 0 n o",
    "R1 a n, R2 n o, R3 p 0, U p n o",
    "U a o o",
    "U a n o, R1 n b, C1 b 0, R2 n o",
    "C1 a p, R3 p 0, U p n o, R1 n 0, R2 n o",
    "R1 a b, R2 b p, C1 b o, C2 p 0, U p o o",
    "C1 a b, R1 b 0, R2 b o, R3 b n, C2 n o, U 0 n o",
    "R1 a n, v_s b 0, R2 b n, R3 n o, U 0 n o",
    "R1 a n, R2 n o, v_s b 0, R3 b p, R4 p 0, U p n o",
    "R1 a o, C1 o 0",
)


def random_cascade(seed):
    random = Random(seed)
    lines = ["v_s x0 0"]
    for stage in range(random.randint(1, 4)):
        nodes = {"0": "0", "a": f"x{stage}", "o": f"x{stage + 1}"}
        for name, *ends in map(str.split, random.choice(STAGES).split(",")):
            own = (nodes.get(end, f"{end}{stage}") for end in ends)
            lines.append(" ".join([f"{name}{stage}", *own]))
    return ", ".join(lines)


def circuit(netlist):
    return circuit_network([_element(*line.split()) for line in netlist.split(",")])


def _element(name, first, second, *rest):
    if name[0] == "U":
        return elements.Opamp(name, first, second, *rest)
    names = [None if each == "-" else each for each in rest]
    if name[0] == "K":
        return elements.Motor(name, (first, second), "J", *names)
    if name[0] == "N":
        return elements.Resistor(name, (first, second), *names, law="across^3")
    return KINDS[name[0]](name, (first, second), *names)


def random_netlist(seed, most=14, opamps=0, planar=True):
    """A circuit grown from one loop, by splitting elements and by joining the nodes of a face."""
    random = Random(seed)
    faces, edges = [[0, 1, 2], [2, 1, 0]], [(1, 0), (1, 2), (2, 0)]
    size, nodes, parallel = random.randint(3, most - opamps), 3, []
    while len(edges) + len(parallel) < size:
        face = random.choice(faces)
        i, j = sorted(random.sample(range(len(face)), 2))
        if random.random() < 0.45:
            one, other = edges.pop(random.randrange(random.random() < 0.8, len(edges)))
            edges += [(one, nodes), (nodes, other)]
            for face in faces:
                for index in range(len(face)):
                    if {face[index - 1], face[index]} == {one, other}:
                        face.insert(index, nodes)
                        break
            parallel = [(one, nodes) if {*e} == {one, other} else e for e in parallel]
            nodes += 1
        elif not planar:
            parallel.append(random.sample(range(nodes), 2))
        elif {face[i], face[j]} not in map(set, edges):
            edges.append((face[i], face[j]))
            faces.remove(face)
            faces += [face[i : j + 1], face[j:] + face[: i + 1]]
        elif random.random() < 0.3:
            parallel.append((face[i], face[j]))
    edges = [[str(node) for node in ends] for ends in edges + parallel]
    if len(edges) + opamps < most and random.random() < 0.15:
        edges.append([str(random.randrange(nodes)), "out"])
    amplifiers = []
    for number in range(opamps):
        plus, minus = random.sample(range(nodes), 2)
        amplifiers.append(f"U{number} {plus} {minus} {random.randrange(1, nodes)}")
    lines, stores = [], 0
    for number, ends in enumerate(edges):
        kind = random.choice("RRRRRRRRNKvi" + "LLCCC" * (stores < 8) if number else "vi")
        stores += kind in "LC"
        names = [random.choice(["-"] * 5 + [f"{letter}_{number}"]) for letter in "ej"]
        name = f"{kind}_s{number}" if kind in "vi" else f"{kind}{number}"
        lines.append(" ".join([name, *random.sample(ends, 2), *names]))
    return ", ".join(lines + amplifiers)
