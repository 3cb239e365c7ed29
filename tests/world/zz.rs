use crate::fortress;
use foeman::*;
#[test]
fn exact() {
    let mut host = fortress::empty(&fortress::assets(), fortress::level(), Frame::default());
    host.world
        .restore(include_bytes!("samples/0.1.0/fortress.save"))
        .unwrap();
    host.run(20.0);
    assert!(
        format!("{:#?}", host.events)
            == std::fs::read_to_string("/tmp/samples/events.debug").unwrap()
    );
    println!("{} events", host.events.len());
    let log = InputLog::open(include_bytes!("samples/0.1.0/every_call.inputs")).unwrap();
    let mut world = log
        .world(&log.assets(&fortress::registry()).unwrap())
        .unwrap()
        .build()
        .unwrap();
    assert_eq!(
        log.replay(&mut world, &(), |_| {})
            .unwrap()
            .first_difference,
        None
    );
}
