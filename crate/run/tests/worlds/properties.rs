//! Random maps, against plain ways of working out the same answers.

use skulk_model::Random;

use super::*;

const SIDE: usize = 9;

/// Walls, solid rocks, an agent `a` and a goal `x`.
fn random_map(random: &mut Random) -> Vec<Vec<u8>> {
    let mut tiles: Vec<u8> =
        (0..SIDE * SIDE).map(|_| *random.pick(b"##R.......").unwrap()).collect();
    tiles[..2].copy_from_slice(b"ax");
    random.shuffle(&mut tiles);
    tiles.chunks(SIDE).map(Vec::from).collect()
}

fn source(map: &[Vec<u8>]) -> String {
    level(std::str::from_utf8(&map.join(&b'/')).unwrap())
        + r#"legend { "a" = a  "x" = x  "R" = Rock }  type Rock  type Goal = x
        shared fact soft(Rock) = false  solid r: Rock = not soft(r)
        action go { do move_to(x, 7) }  agent a = htn go  outcome there when distance(x) == 0
        metric way = route(a, x)  metric open = reachable(a, x)  metric mutual = sees(a, x) == sees(x, a)"#
}

fn is_open(map: &[Vec<u8>], x: usize, y: usize) -> bool {
    !b"#R".contains(&map[y][x])
}

/// By relaxing every step again and again, in hundredths of a tile.
fn shortest(map: &[Vec<u8>]) -> Option<u32> {
    let cells = || (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
    let mut costs: Vec<Vec<Option<u32>>> =
        map.iter().map(|row| row.iter().map(|it| (*it == b'a').then_some(0)).collect()).collect();
    for _ in cells() {
        for ((x, y), (u, v)) in cells().flat_map(|(x, y)| {
            cells()
                .filter(move |(u, v)| x.abs_diff(*u) <= 1 && y.abs_diff(*v) <= 1)
                .map(move |to| ((x, y), to))
        }) {
            if let Some(cost) = costs[y][x]
                .filter(|_| is_open(map, u, v) && is_open(map, x, v) && is_open(map, u, y))
            {
                let cost = cost + if x == u || y == v { 100 } else { 141 };
                costs[v][u] = Some(costs[v][u].map_or(cost, |old| old.min(cost)));
            }
        }
    }
    cells().find(|(x, y)| map[*y][*x] == b'x').and_then(|(x, y)| costs[y][x])
}

#[test]
fn routes_are_the_shortest_and_walkers_keep_to_them() {
    let (mut random, mut arrivals) = (Random::new(1, "maps"), 0);
    for _ in 0..100 {
        let map = random_map(&mut random);
        let (mut run, way) = (start(&source(&map)), shortest(&map).map(|it| f64::from(it) / 100.0));
        assert_eq!(
            run.readings(),
            [way.unwrap_or(f64::INFINITY), way.is_some().into(), 1.0],
            "{}",
            source(&map)
        );
        while run.tick < 200 && !run.has_ended() {
            run.run_until(run.tick + 1);
            let (x, y) = position(&run, "a").unwrap();
            assert!(is_open(&map, x as usize, y as usize), "{}", source(&map));
        }
        assert_eq!(run.has_ended(), way.is_some());
        assert!(way.is_none_or(|way| (f64::from(run.tick) - way / 7.0 * 30.0).abs() < 1.5));
        arrivals += u32::from(run.has_ended());
    }
    assert!((30..95).contains(&arrivals), "{arrivals}");
}

#[test]
fn a_route_is_as_long_however_many_have_been_asked_for() {
    let mut random = Random::new(2, "maps");
    let tiles = || (0..SIDE * SIDE).map(|at| format!("tile({}, {})", at % SIDE, at / SIDE));
    let routes =
        tiles().flat_map(|tile| [format!("route(a, {tile})"), format!("route({tile}, x)")]);
    let metrics: String =
        routes.zip(0..).map(|(route, n)| format!("\nmetric m{n} = {route}")).collect();
    for _ in 0..20 {
        let program = compile(&(source(&random_map(&mut random)) + &metrics));
        let alone = program.metrics().map(|metric| Run::new(&program, 1).metric(metric.0).unwrap());
        assert_eq!(Run::new(&program, 1).readings(), Vec::from_iter(alone));
    }
}
