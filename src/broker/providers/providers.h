#pragma once

#include "broker/providers/provider.h"

#include <list>

namespace cere {

class Settings;
namespace rpc {
class Server;
}

/// The providers, with what their last check found. Nothing is checked until someone asks.
class Providers : public QObject {
    Q_OBJECT
public:
    explicit Providers(const Settings& settings);

    void add(std::unique_ptr<Provider> provider);
    /// Takes a provider off the list, or puts it back. It is kept, since a turn may be using it.
    void setListed(const QString& id, bool listed);

    /// Finds a provider by its id or its name, in any case.
    Result<Provider*> find(const QString& name) const;
    /// The provider for a conversation that names none. One that is no agent, unless `agentAllowed` or only
    /// agents are ready. Never an API, unless the settings name it.
    Task<Result<QString>> chooseDefault(bool agentAllowed);

    QList<protocol::ProviderInfo> list() const;
    Task<Result<QList<protocol::ProviderInfo>>> check(protocol::CheckParams params);
    /// Checks a provider, or all "agents", again after a change, if anyone has asked before.
    void recheck(const QString& group);
    Task<bool> releaseAll();

signals:
    void changed(const cere::protocol::ProviderInfo& provider);
    void unlisted(const cere::protocol::CheckParams& provider);

private:
    struct Entry {
        std::unique_ptr<Provider> provider;
        protocol::ProviderInfo info;
        int checksBegun = 0;
        bool listed = true;
    };

    /// Reads its name and capabilities anew, since settings can change them.
    static void describe(Entry& entry);
    Task<QList<protocol::ProviderInfo>> checkEach(std::function<bool(const Entry&)> wanted);
    Task<protocol::ProviderInfo> checkOne(Entry* entry);

    const Settings& m_settings;
    std::list<Entry> m_entries;
};

void serve(rpc::Server& server, Providers& providers);

} // namespace cere
