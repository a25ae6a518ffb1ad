"""The planner benchmark's domains in GTPyhop. `src/planner/peer.rs` has the protocol.

What never changes stays out of the state, which GTPyhop copies for every action.
"""

import contextlib
import io
import runpy
import sys
import time

with contextlib.redirect_stdout(io.StringIO()):
    import gtpyhop

    gtpyhop.set_verbose_level(0)
    # The quicker of its two strategies that backtrack.
    gtpyhop.set_recursive_planning("recursive_dfs")
sys.setrecursionlimit(10_000)


def method(when, *steps):
    steps = [step if isinstance(step, tuple) else (step,) for step in steps]
    return lambda state: when(state) and steps


def always(_):
    return True


def starts(flags, **rest):
    values = lambda bits: {flag: bool(bits >> bit & 1) for bit, flag in enumerate(flags)}
    return [gtpyhop.State("start", **values(bits), **rest) for bits in range(1 << len(flags))]


def guard():
    def go(s, to):
        if s.at != to and s.stamina >= 1:
            s.at, s.stamina = to, s.stamina - 1
            return s

    def heal(s):
        if s.at == "infirmary":
            s.hurt, s.stamina = False, s.stamina + 1
            return s

    def take_gun(s):
        if s.at == "armoury":
            s.armed, s.ammo = True, 6
            return s

    def raise_alarm(s):
        if s.at == "alarm_box":
            s.alarm = True
            return s

    def shoot(s):
        if s.armed and s.ammo > 0:
            s.ammo -= 1
            return s

    def strike(s):
        if s.at == "spy" and not s.tired:
            s.tired = True
            return s

    def look(s):
        if s.at == "noise":
            s.heard_noise = False
            return s

    def rest(s):
        s.tired, s.stamina = False, s.stamina + 2
        return s

    gtpyhop.declare_actions(go, heal, take_gun, raise_alarm, shoot, strike, look, rest)
    gtpyhop.declare_task_methods(
        "attack",
        method(lambda s: s.armed, "shoot", "shoot"),
        method(always, ("go", "spy"), "strike"),
        method(always, ("go", "armoury"), "take_gun", "shoot"),
    )
    gtpyhop.declare_task_methods(
        "duty",
        method(lambda s: s.hurt and not s.sees_spy, ("go", "infirmary"), "heal", ("go", "post")),
        method(lambda s: s.sees_spy and not s.alarm, ("go", "alarm_box"), "raise_alarm", "attack"),
        method(lambda s: s.sees_spy, "attack"),
        method(lambda s: s.heard_noise, ("go", "noise"), "look", ("go", "post")),
        method(lambda s: s.tired, "rest"),
        method(always, ("go", "alarm_box"), ("go", "post")),
    )
    flags = ["sees_spy", "heard_noise", "hurt", "armed", "alarm", "tired"]
    return "duty", starts(flags, at="post", ammo=1, stamina=3)


def courier():
    def drive(s, burn):
        if s.fuel >= burn:
            s.fuel -= burn
            return s

    def hand_over(s):
        s.parcels -= 1
        return s

    def fill(s, litres):
        s.fuel += litres
        return s

    gtpyhop.declare_actions(drive, hand_over, fill)
    gtpyhop.declare_task_methods(
        "deliver",
        method(lambda s: s.parcels == 0),
        method(lambda s: s.heavy, ("drive", 3), "hand_over", "deliver"),
        method(lambda s: not s.heavy, ("drive", 2), "hand_over", "deliver"),
        method(lambda s: s.thrifty, ("fill", 10), "deliver"),
        method(always, ("fill", 25), "deliver"),
    )
    return "deliver", starts(["heavy", "thrifty"], parcels=200, fuel=0)


def knight():
    squares = [file + rank for rank in "1234" for file in "abcde"]
    gaps = lambda a, b: sorted(abs(ord(x) - ord(y)) for x, y in zip(a, b))
    apart = {(a, b) for a in squares for b in squares if gaps(a, b) == [1, 2]}

    def land(s, to):
        s.at, s.visited, s.left = to, s.visited | 1 << squares.index(to), s.left - 1
        return s

    def jump(bit, to):
        steps = [("land", to), ("roam",)]
        return lambda s: (s.at, to) in apart and not s.visited >> bit & 1 and steps

    gtpyhop.declare_actions(land)
    jumps = [jump(bit, to) for bit, to in enumerate(squares)]
    gtpyhop.declare_task_methods("roam", method(lambda s: s.left == 0), *jumps)
    gtpyhop.declare_task_methods(
        "tour",
        method(lambda s: s.from_the_right, ("land", "e1"), "roam"),
        method(always, ("land", "a1"), "roam"),
    )
    return "tour", starts(["from_the_right"], at="a1", visited=0, left=20)


def large():
    drawn = runpy.run_path(f"{sys.argv[1]}/large.py", {"gtpyhop": gtpyhop})
    rest = {name: value for name, value in drawn["FACTS"].items() if name not in drawn["FLAGS"]}
    return "task0", starts(drawn["FLAGS"], **rest)


def main():
    gtpyhop.Domain(sys.argv[2])
    root, states = {"guard": guard, "courier": courier, "knight": knight, "large": large}[sys.argv[2]]()
    plan_all = lambda: [gtpyhop.find_plan(state, [(root,)]) for state in states]
    show = lambda step: f"{step[0]}({step[1]})" if step[1:] else step[0]
    print("; ".join(" ".join(map(show, plan)) for plan in plan_all()), flush=True)
    for line in sys.stdin:
        start = time.perf_counter()
        for _ in range(int(line)):
            plan_all()
        print(time.perf_counter() - start, flush=True)


main()
