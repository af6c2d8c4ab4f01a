#pragma once

#include "broker/voice/audio/sound.h"
#include "broker/voice/setup/job.h"

namespace cere {
class Settings;
}

/// The user's own program for turning speech into text.
namespace cere::voice::transcriber {

/// The run that the settings ask for, or what is missing.
Result<Job> prepare(const Settings& settings);

/// The recording is on disk only while this runs, in a private folder that also takes whatever the program
/// writes.
Task<Result<QString>> run(Job job, Sound recording, std::stop_token stop);

/// Removes that folder. After a crash it is still there.
void sweep();

} // namespace cere::voice::transcriber
