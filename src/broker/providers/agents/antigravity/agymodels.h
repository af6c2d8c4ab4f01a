#pragma once

#include "base/process.h"
#include "protocol/providers.h"

/// AntiGravity's models, some of whose ids end in an effort.
namespace cere::agy {

/// Runs `agy models`, which fails when nobody is signed in. Only print mode can set an effort apart from the
/// model, or is unable to take images.
Task<protocol::ProviderStatus> catalog(Launch launch, QString signedOutMessage, bool printMode);
/// Empty if `model` already selects the effort. Fails if it selects another.
Result<QString> effortToPass(const QString& model, const QString& effort);

} // namespace cere::agy
