use super::*;

fn load(navigator: &mut Navigator, map: &str) {
    navigator.set_map(prepare(Map::parse(map).unwrap(), &Params::default()));
}

#[test]
fn what_only_an_earlier_map_had_can_be_reopened() {
    let mut navigator = in_house("").navigator;
    let closures = ["hall_door".into(), Closure::Link("hall_mid".into(), "hall_e".into())];
    navigator.set_closed(&closures, true).unwrap();
    load(&mut navigator, "{version: 1, regions: [{name: r, nodes: {a: [0, 0, 0]}}]}");
    assert_eq!(navigator.closed(), ["pipe:hall_door", "link hall_e - hall_mid"]);
    assert_eq!((navigator.set_closed(&closures, false), navigator.closed().len()), (Ok(()), 0));
    assert_eq!(navigator.set_closed(&closures, false).unwrap_err().error, Code::UnknownPlace);
}

#[test]
fn closures_are_bounded_and_a_refusal_changes_nothing() {
    let mut navigator = Navigator::new(Arc::default());
    let nodes: String = (0..10_001).map(|number| format!("    n{number}: [{number}, 0, 0]\n")).collect();
    load(&mut navigator, &format!("version: 1\nregions:\n- name: r\n  nodes:\n{nodes}"));
    let all: Vec<_> = (0..10_001).map(|number| Closure::Name(format!("n{number}"))).collect();
    navigator.set_closed(&all[..9_999], true).unwrap();
    for too_many in [&all[..], &all[9_999..]] {
        assert!(navigator.set_closed(too_many, true).unwrap_err().message.contains("at most 10000"));
        assert_eq!(navigator.closed().len(), 9_999);
    }
    assert_eq!((navigator.set_closed(&all[..10_000], true), navigator.closed().len()), (Ok(()), 10_000));
}

#[test]
fn a_name_of_the_wrong_kind_is_explained() {
    let link = |a: &str, b: &str| Closure::Link(a.to_owned(), b.to_owned());
    for (closure, words) in [
        ("charger".into(), "that is an item"),
        (link("hall_e", "hall_door"), "that is a pipe"),
        (link("kitchen_w", "hall_e"), "close the pipe 'hall_door' by its name"),
    ] {
        let refusal = in_house("").navigator.set_closed(&[closure], true).unwrap_err();
        assert!(refusal.message.contains(words), "{refusal}");
    }
}
