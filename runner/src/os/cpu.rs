//! The processor's name. Baselines are stored under it, so a machine must always get the same.

use std::env::consts::ARCH;

/// The processor's model, or at least its architecture.
pub fn name() -> String {
    let model = model().filter(|model| !model.trim().is_empty());
    model.as_deref().unwrap_or(ARCH).trim().to_owned()
}

#[cfg(windows)]
fn model() -> Option<String> {
    let key =
        windows_registry::LOCAL_MACHINE.open(r"HARDWARE\DESCRIPTION\System\CentralProcessor\0");
    let name = key.and_then(|key| key.get_string("ProcessorNameString"));
    name.ok().or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok())
}

#[cfg(not(windows))]
fn model() -> Option<String> {
    if cfg!(target_os = "macos") {
        // Its folder is not on every PATH.
        let mut sysctl = super::process::command("/usr/sbin/sysctl");
        let output = sysctl.args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        return String::from_utf8(output.stdout).ok().filter(|_| output.status.success());
    }
    from_cpuinfo(&std::fs::read_to_string("/proc/cpuinfo").ok()?)
}

/// On ARM, Linux gives no name. It gives each core's maker and design as numbers.
#[cfg(not(windows))]
fn from_cpuinfo(info: &str) -> Option<String> {
    let fields = || info.lines().filter_map(|line| line.split_once(':'));
    let values = |key: &'static str| {
        fields().filter(move |(name, _)| name.trim() == key).map(|(_, value)| value.trim())
    };
    if let Some(name) = values("model name").next() {
        return Some(name.to_owned());
    }
    let designs = values("CPU implementer").zip(values("CPU part"));
    let designs: std::collections::BTreeSet<_> =
        designs.map(|(maker, part)| format!("{maker}:{part}")).collect();
    let board = values("Model").next().unwrap_or("ARM");
    (!designs.is_empty()).then(|| format!("{board} ({})", Vec::from_iter(designs).join(", ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(any(target_arch = "x86_64", target_os = "macos"))]
    #[test]
    fn this_machine_has_a_model() {
        assert_ne!(name(), ARCH);
    }

    #[cfg(not(windows))]
    #[test]
    fn machines_without_a_model_name_are_told_apart() {
        let core =
            |part| format!("processor\t: 0\nCPU implementer\t: 0x41\nCPU part\t: {part}\n\n");
        let named = |info: String| from_cpuinfo(&info).unwrap();
        assert_eq!(named(core("0xd0c").repeat(4)), "ARM (0x41:0xd0c)");
        assert_eq!(named(core("0xd0b") + &core("0xd05")), "ARM (0x41:0xd05, 0x41:0xd0b)");
        assert_eq!(named(core("0xd08") + "Model\t\t: A Board 4\n"), "A Board 4 (0x41:0xd08)");
        assert_eq!(named("model\t\t: 85\nmodel name\t: A Chip @ 2GHz\n".into()), "A Chip @ 2GHz");
        assert_eq!(from_cpuinfo("processor\t: 0\n"), None);
    }
}
