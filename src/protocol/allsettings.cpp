#include "protocol/allsettings.h"

#include "protocol/companionsettings.h"
#include "protocol/connectionsettings.h"

namespace cere::settings {

const QList<AnySetting>& all() {
    static const QList<AnySetting> declared{
        codexPath,       codexEditsFreely, claudePath,       ollamaUrl, ollamaModel, ollamaContext,
        defaultProvider, agentsGetApiKeys, agentIdleSeconds, petSize,   petQuiet,    petReducedMotion,
    };
    return declared;
}

} // namespace cere::settings
