//! What each of rustc's ARM targets gets, by the table in `docs/platforms.md`, and what flags change.

use sike_arm_codegen::Target;
use std::collections::BTreeMap;
use std::process::Command;

fn rustc(arguments: &[&str]) -> String {
    String::from_utf8(Command::new("rustc").args(arguments).output().unwrap().stdout).unwrap()
}

/// Returns the back ends and then the rules, as the build script would find them.
fn choose(triple: &str, flags: &str, backend: Option<&str>) -> Result<[String; 2], String> {
    let flags: Vec<&str> = flags.split_whitespace().collect();
    let mut variables = BTreeMap::from([
        ("TARGET".to_string(), triple.to_string()),
        ("CARGO_ENCODED_RUSTFLAGS".into(), flags.join("\x1f")),
    ]);
    variables.extend(backend.map(|name| ("CARGO_CFG_SIKE_ARM_BACKEND".into(), name.into())));
    for line in rustc(&[&["--print=cfg", "--target", triple], &flags[..]].concat()).lines() {
        let (name, value) = line.split_once('=').unwrap_or((line, ""));
        let list = variables.entry(format!("CARGO_CFG_{}", name.to_uppercase())).or_default();
        *list = format!("{list},{}", value.trim_matches('"')).trim_start_matches(',').into();
    }
    let target = Target::new(|name| variables.get(name).cloned())?;
    let names = [Some(target.base), target.detected].into_iter().flatten().map(|b| b.name());
    Ok([names.collect::<Vec<_>>().join(" "), target.rules.names()])
}

/// Returns whether `name` fits a `pattern` in which `*` stands for anything.
fn fits(pattern: &str, name: &str) -> bool {
    let Some((head, tail)) = pattern.split_once('*') else { return pattern == name };
    name.strip_prefix(head).is_some_and(|rest| (0..=rest.len()).any(|i| fits(tail, &rest[i..])))
}

#[test]
fn every_target_gets_what_the_manual_says() {
    let manual = std::fs::read_to_string("../docs/platforms.md").unwrap();
    let section = manual.split("\n## ").find(|section| section.starts_with("Targets")).unwrap();
    let quoted = |cell: &str| cell.split('`').skip(1).step_by(2).collect::<Vec<_>>().join(" ");
    let rows: Vec<Vec<String>> = (section.lines().filter(|line| line.starts_with("| `")))
        .map(|line| line.split('|').skip(1).map(quoted).collect())
        .collect();

    let list = rustc(&["--print=target-list"]);
    let is_arm = |triple: &&str| ["aarch64", "arm", "thumb"].iter().any(|s| triple.starts_with(s));
    let triples: Vec<&str> = list.lines().filter(is_arm).collect();
    assert!(triples.len() > 100);
    for triple in triples {
        let row = rows.iter().find(|row| row[0].split(' ').any(|pattern| fits(pattern, triple)));
        let row = row.unwrap_or_else(|| panic!("{triple} is not in the table"));
        assert_eq!(choose(triple, "", None).unwrap()[0], row[1], "{triple}");
    }
}

#[test]
fn flags_are_followed() {
    const LINUX_64: &str = "aarch64-unknown-linux-gnu";
    const LINUX_32: &str = "armv7-unknown-linux-gnueabihf";
    const PI: &str = "arm-unknown-linux-gnueabihf";
    const M33: &str = "thumbv8m.main-none-eabihf";
    const M4: &str = "thumbv7em-none-eabi";
    for (triple, flags, backends, rules) in [
        (LINUX_64, "-C target-cpu=cortex-a710", "aarch64", ""),
        (LINUX_64, "-Ctarget-cpu=cortex-x1 -Copt-level=2", "aarch64", ""),
        (LINUX_64, "-Ctarget-cpu=cortex-x1 -Ctarget-cpu=cortex-a72", "aarch64 aarch64-neon", ""),
        (LINUX_64, "-Ctarget-cpu=neoverse-v1", "aarch64 aarch64-neon", ""),
        (LINUX_64, "-Ctarget-cpu=grace", "aarch64 aarch64-neon", ""),
        ("aarch64-unknown-none", "--codegen=target_cpu=neoverse-v3ae", "aarch64", ""),
        (M33, "-Ctarget-cpu=cortex-m55", "cortex-m4f", ""),
        (M33, "-Ctarget-cpu=cortex-m33 -Ctarget-feature=-dsp", "portable", ""),
        ("thumbv8m.main-none-eabi", "-Ctarget-feature=-fpregs,+dsp", "cortex-m4", ""),
        ("armv7a-none-eabihf", "-Ctarget-feature=+neon", "armv7-neon", ""),
        ("armv7a-none-eabi", "-Ctarget-feature=+neon", "armv7", ""),
        ("armv7a-vex-v5", "-Ctarget-feature=-neon", "armv7", "r11"),
        (PI, "", "armv7 armv7-neon", "r11 armv6"),
        (PI, "-Ctarget-feature=+thumb-mode", "portable", ""),
        ("armv7s-apple-ios", "", "armv7-neon", "r7 neon"),
        ("thumbv7a-pc-windows-msvc", "", "armv7-neon", "r11 neon"),
        (M4, "-Crelocation-model=ropi-rwpi", "cortex-m4", "r9"),
        (M4, "-Ctarget-feature=+reserve-r9 -Cforce-frame-pointers", "cortex-m4", "r7 r9"),
        (LINUX_32, "-Ctarget-feature=+thumb-mode", "armv7 armv7-neon", "r7"),
        (M4, "-Cforce-frame-pointers=off", "cortex-m4", ""),
        ("armv7-linux-androideabi", "", "armv7 armv7-neon", "r7"),
    ] {
        assert_eq!(choose(triple, flags, None).unwrap(), [backends, rules], "{triple} {flags}");
    }
}

#[test]
fn an_override_is_taken_only_if_the_target_may_have_it() {
    for (triple, backend, rules) in [
        ("thumbv8m.main-none-eabihf", "cortex-m4f", Some("dsp")),
        ("thumbv8m.main-none-eabi", "cortex-m4f", None),
        ("thumbv8m.base-none-eabi", "cortex-m4", None),
        ("thumbv7m-none-eabi", "cortex-m4", None),
        ("thumbv7em-none-eabihf", "cortex-m4", Some("")),
        ("thumbv7em-none-eabihf", "armv7", None),
        ("arm-unknown-linux-gnueabihf", "armv7-neon", Some("r11 armv6")),
        ("armv7-unknown-linux-gnueabihf", "cortex-m4f", Some("r11")),
        ("armv7r-none-eabihf", "armv7-neon", None),
        ("armv8r-none-eabihf", "armv7-neon", Some("")),
        ("aarch64-unknown-none-softfloat", "aarch64-neon", None),
        ("aarch64-apple-darwin", "aarch64-neon", Some("")),
        ("aarch64_be-unknown-linux-gnu", "aarch64", None),
        ("aarch64-unknown-none-softfloat", "aarch64-comba", Some("")),
        ("aarch64-unknown-linux-gnu", "armv7-unified", None),
        ("armv7-unknown-linux-gnueabihf", "armv7-unified", Some("r11")),
        ("armv7r-none-eabihf", "armv7-unified", None),
        ("thumbv7em-none-eabihf", "armv7-unified", None),
        ("x86_64-unknown-linux-gnu", "portable", Some("")),
    ] {
        let expected = rules.map(|rules| [backend, rules].map(String::from));
        assert_eq!(choose(triple, "", Some(backend)).ok(), expected, "{triple} {backend}");
    }
}

#[test]
fn cores_are_told_apart() {
    use sike_arm_common::cores::identifies_fast_multiplier as is_fast;
    // Cortex-A53, A72, A76 and A510, and part 0xd40 of another maker.
    assert!(
        ![0x410f_d034, 0x410f_d083, 0x414f_d0b1, 0x410f_d461, 0x480f_d400]
            .map(is_fast)
            .contains(&true)
    );
    // Neoverse V1 and V3AE, Cortex-A78 and A720, Cobalt 100 and Apple M1.
    let fast = [0x411f_d401, 0x410f_d830, 0x411f_d411, 0x410f_d810, 0x6d0f_d490, 0x611f_0231];
    assert!(fast.into_iter().all(is_fast));
    let is_wide = fast.map(sike_arm_common::cores::identifies_wide_vectors);
    assert_eq!(is_wide, [true, true, false, false, false, false]);
}
