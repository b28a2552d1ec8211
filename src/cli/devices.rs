//! `gridling devices`.

use std::io::Write;
use std::sync::Arc;

use super::{Status, args, complain, say};
use crate::device::Target;
use crate::device::adb::{Adb, AdbError};
use crate::device::desktop::Desktop;

pub fn run(args: &args::Devices) -> anyhow::Result<Status> {
    let settings = super::settings();
    let mut out = std::io::stdout();
    let desktop = Desktop::open().map_or_else(|error| error.to_string(), |_| "ready".into());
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
            return Ok(Status::FellShort);
        }
    }
    Ok(Status::Done)
}
