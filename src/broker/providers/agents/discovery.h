#pragma once

#include "base/process.h"
#include "broker/providers/agents/agentspec.h"

namespace cere {

/// Finds an agent's program: where its variable or setting says, else on PATH, else where installers and
/// version managers put it. A desktop session often has none of those on its PATH.
/// The program's own folder is on the launch's PATH, since `node` is often beside it.
Result<Launch> locateAgent(const AgentSpec& spec, const Settings& settings);

/// What an agent or a saved script at `program` runs with. It has API keys only by the user's choice.
QProcessEnvironment agentEnvironment(const QString& program, const Settings& settings);

/// `launch`, run under `cere-keeper`.
Launch kept(Launch launch);

} // namespace cere
