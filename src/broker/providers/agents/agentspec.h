#pragma once

#include "broker/providers/ownhistory.h"
#include "protocol/providers.h"
#include "protocol/settingspec.h"

#include <QVersionNumber>

namespace cere {

class AgentProvider;
class AgentSession;
class Settings;

/// What sets one agent's command-line program apart from another's, other than its wire protocol.
struct AgentSpec {
    QString id;
    QString name;
    protocol::Capabilities capabilities;

    /// For an agent that the user names: its command line as it now stands. Any version of it will do, and
    /// the next six fields are unused.
    std::function<QString()> commandLine;
    QString command;
    const char* pathVariable = nullptr;
    const settings::Setting<QString>* pathSetting = nullptr;
    QVersionNumber minimumVersion;
    QString installAdvice; ///< Follows "Install it" or "Update it".
    QString signInCommand;
    QString keyVariable; ///< The API key that it would bill if it found it.

    std::function<std::unique_ptr<AgentSession>(const AgentSpec&, const Settings&, const QVersionNumber&)>
        makeSession;
    std::function<std::unique_ptr<OwnHistory>(AgentProvider&)> makeHistory;
};

/// A `makeSession` for an agent whose versions all speak alike.
template <class Session>
std::unique_ptr<AgentSession> sessionOfType(const AgentSpec& spec, const Settings& settings,
                                            const QVersionNumber& /*version*/) {
    return std::make_unique<Session>(spec, settings);
}

} // namespace cere
