//! Tests in the language, and exercises.

mod authoring;
mod cheating;
mod credit;
mod editing;
mod errors;
mod grading;
mod handouts;
mod previews;
mod running;
mod sharing;
mod similarity;
mod unused;
mod worlds;

const SHOP: &str = "type Place = home | park | shop
fact at: Place = home
fact cash = 20
fact raining = false
relation near(Place, Place) = (home, park), (park, shop)
action walk(to: Place) { when near(at, to) while not raining do wait(1) set at = to }
action taxi(to: Place) { when cash >= 15 set at = to, cash -= 15 }
agent npc = htn travel(shop)
";

const TRAVEL: &str = "selector travel(to: Place) {
  sequence arrived when at == to {}
  sequence on_foot for next: Place when near(at, next) { walk(next) travel(to) }
  taxi(to)
}
";

const SPY: &str = "world infiltration
agent spy = htn leave
selector leave { go(way) for way: Exit }
selector unlock(way: Door) { press(key) for key: Button when opens(key, way) }
action go(to: Thing) { when reachable(me, to) do move_to(to) }
action press(key: Button) { do move_to(key) predict pressed(key) }
rules { map_known = true }
level \"\"\"
  ###########
  #a.@.A...>#
  ###########
\"\"\"
";

fn in_shop(lines: &str) -> String {
    format!("{SHOP}{TRAVEL}test \"it\" {{\n{lines}\n}}\n")
}

fn with_spy(lines: &str) -> String {
    format!("{SPY}test \"it\" {{\n{lines}\n}}\n")
}
