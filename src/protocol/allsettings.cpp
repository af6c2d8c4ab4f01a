#include "protocol/allsettings.h"

#include "protocol/connectionsettings.h"
#include "protocol/telemetrysettings.h"

namespace cere::settings {

const QList<AnySetting>& all() {
    static const QList<AnySetting> declared{
        codexPath,       codexEditsFreely, claudePath,          ollamaUrl,         ollamaModel,
        ollamaContext,   defaultProvider,  agentsGetApiKeys,    agentIdleSeconds,  telemetryEnabled,
        telemetryPaused, telemetryRoots,   telemetryExclusions, telemetryCommands, telemetryOutput,
    };
    return declared;
}

} // namespace cere::settings
