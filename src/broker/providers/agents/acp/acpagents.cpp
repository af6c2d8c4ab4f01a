#include "broker/providers/agents/acp/acpagents.h"

#include "broker/providers/agents/acp/acpsession.h"
#include "broker/providers/agents/agentprovider.h"
#include "broker/providers/providers.h"
#include "broker/settings/settings.h"
#include "protocol/agentsettings.h"

namespace cere {
namespace {

/// Command lines by name. Of two entries with one name, the later counts.
QMap<QString, QString> namedAgents(const Settings& settings) {
    QMap<QString, QString> agents;
    for (const auto& entry : settings.get(settings::acpAgents))
        agents.insert(entry.section(settings::acpNameEnd, 0, 0), entry.section(settings::acpNameEnd, 1));
    return agents;
}

std::unique_ptr<Provider> makeAcpAgent(const QString& name, const Settings& settings) {
    return std::make_unique<AgentProvider>(
        AgentSpec{.id = name,
                  .name = name.left(1).toUpper() + name.mid(1),
                  .capabilities = {.images = true},
                  .commandLine = [name, &settings] { return namedAgents(settings).value(name); },
                  .makeSession = sessionOfType<AcpSession>},
        settings);
}

} // namespace

void followAcpAgents(const Settings& settings, Providers& providers) {
    auto follow = [&settings, &providers,
                   known = QMap<QString, QString>{}](const protocol::SettingInfo& changed) mutable {
        if (changed.key != QLatin1StringView{settings::acpAgents.spec.key})
            return;
        const auto agents = namedAgents(settings);
        for (const auto& [name, line] : agents.asKeyValueRange()) {
            if (!known.contains(name))
                providers.add(makeAcpAgent(name, settings));
            providers.setListed(name, true);
            if (std::exchange(known[name], line) != line)
                providers.recheck(name);
        }
        for (const auto& name : known.keys())
            providers.setListed(name, agents.contains(name));
    };
    follow({.key = QString::fromLatin1(settings::acpAgents.spec.key)});
    QObject::connect(&settings, &Settings::changed, &providers, follow);
}

} // namespace cere
