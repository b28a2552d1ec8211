//! `gridling devices`.

use std::io::Write;
use std::sync::Arc;

use super::args;
use super::output::{ExitStatus, complain, say};
use crate::device::Target;
use crate::device::adb::{Adb, AdbError};
use crate::device::desktop::Desktop;

pub fn run(args: &args::Devices) -> anyhow::Result<ExitStatus> {
    let settings = super::settings::load();
    let mut out = std::io::stdout();
    let desktop = Desktop::open(Default::default()).map_or_else(|error| error.to_string(), |_| "ready".into());
    writeln!(out, "{}\t{desktop}", Target::Desktop)?;
    let phones = Adb::find(settings.adb(), Arc::default()).and_then(|adb| {
        args.connect.as_deref().map(|address| adb.connect(address)).transpose()?;
        adb.devices()
    });
    match phones {
        Ok(phones) if phones.is_empty() => say(AdbError::NoPhone),
        Ok(phones) => {
            for phone in phones {
                let ready = || format!("ready\t{}", phone.model.as_deref().unwrap_or_default());
                let state = phone.problem().map_or_else(ready, |problem| problem.to_string());
                writeln!(out, "{}\t{state}", Target::Phone(Some(phone.serial)))?;
            }
        }
        Err(error) => {
            complain(error);
            return Ok(ExitStatus::FellShort);
        }
    }
    Ok(ExitStatus::Done)
}
