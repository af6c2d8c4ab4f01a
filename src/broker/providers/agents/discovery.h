#pragma once

#include "base/process.h"
#include "broker/providers/agents/agentspec.h"

namespace cere {

/// Finds an agent's program: where its variable or setting says, else on PATH, else where installers and
/// version managers put it. A desktop session often has none of those on its PATH.
Result<QString> locateAgent(const AgentSpec& spec, const Settings& settings);

/// The environment for an agent at `program`. Its own folder is on PATH, since `node` is often beside it.
QProcessEnvironment agentEnvironment(const QString& program, const Settings& settings);

/// `launch`, run under `cere-keeper`.
Launch kept(Launch launch);

} // namespace cere
