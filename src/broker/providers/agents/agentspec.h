#pragma once

#include "protocol/settingspec.h"

#include <QVersionNumber>

namespace cere {

class AgentSession;
class Settings;

/// What sets one agent's command-line program apart from another's, other than its wire protocol.
struct AgentSpec {
    QString id;
    QString name;
    QString command;
    const char* pathVariable;
    const settings::Setting<QString>* pathSetting;
    QVersionNumber minimumVersion;
    QString installCommand;
    QString signInCommand;
    QString keyVariable; ///< The API key that it would bill if it found it.
    std::function<std::unique_ptr<AgentSession>(const AgentSpec&, const Settings&)> makeSession;
};

} // namespace cere
