#include "broker/providers/providers.h"

#include "base/text.h"
#include "broker/settings/settings.h"
#include "protocol/connectionsettings.h"
#include "protocol/rpc/server.h"

namespace cere {
namespace {

using protocol::ProviderInfo;
using protocol::ProviderKind;
using protocol::Readiness;

/// Less than a client's patience.
constexpr auto checkLimit = 12s;

} // namespace

Providers::Providers(const Settings& settings) : m_settings(settings) {
    connect(&settings, &Settings::changed, this,
            [this](const protocol::SettingInfo& setting) { recheck(setting.key.section(u'.', 0, 0)); });
}

void Providers::add(std::unique_ptr<Provider> provider) {
    auto& entry = m_entries.emplace_back(Entry{.provider = std::move(provider)});
    describe(entry);
    emit changed(entry.info);
}

void Providers::describe(Entry& entry) {
    const auto [id, name, kind] = entry.provider->identity();
    entry.info.id = id;
    entry.info.name = name;
    entry.info.kind = kind;
    entry.info.capabilities = entry.provider->capabilities();
}

void Providers::setListed(const QString& id, bool listed) {
    for (auto& entry : m_entries) {
        if (entry.info.id != id || std::exchange(entry.listed, listed) == listed)
            continue;
        if (listed) {
            emit changed(entry.info);
        } else {
            emit unlisted({.provider = id});
            entry.provider->releaseAll();
        }
    }
}

Result<Provider*> Providers::find(const QString& name) const {
    const auto plain = [](const QString& words) { return words.simplified().toLower().replace(u'-', u' '); };
    const auto wanted = plain(name);
    QStringList ids;
    for (const auto& [provider, info, checks, listed] : m_entries) {
        if (!listed)
            continue;
        if (wanted == plain(info.id) || wanted == plain(info.name))
            return provider.get();
        ids.append(info.id);
    }
    return fail(ErrorCode::NotFound, u"There is no provider “%1”. Choose one of %2."_s.arg(
                                         text::elided(name, 80), ids.join(", "_L1)));
}

Task<Result<QString>> Providers::chooseDefault(bool agentAllowed) {
    if (const auto chosen = m_settings.get(settings::defaultProvider); !chosen.isEmpty())
        co_return chosen;

    // An API may bill, so a key that happens to be there neither makes it the default nor has it contacted.
    const auto candidates = [this] {
        auto all = list();
        all.removeIf([](const ProviderInfo& info) { return info.kind == ProviderKind::Api; });
        return all;
    };
    const auto isReady = [](const ProviderInfo& info) { return info.status.readiness == Readiness::Ready; };
    const auto isUnchecked = [](const ProviderInfo& info) {
        return info.status.readiness == Readiness::Unchecked;
    };
    if (const auto known = candidates();
        std::ranges::none_of(known, isReady) || std::ranges::any_of(known, isUnchecked))
        co_await checkEach([](const Entry& entry) { return entry.info.kind != ProviderKind::Api; });

    QString firstReady;
    auto message = u"No provider is ready."_s;
    for (const auto& info : candidates()) {
        if (isReady(info) && (agentAllowed || info.kind != ProviderKind::Agent))
            co_return info.id;
        if (isReady(info) && firstReady.isEmpty())
            firstReady = info.id;
        message += u"\n  "_s + info.status.problem;
    }
    if (!firstReady.isEmpty())
        co_return firstReady;
    co_return fail(ErrorCode::Unavailable,
                   message +
                       "\n  An API is never chosen for you. Name one with --provider, or in the setting "
                       "conversations.provider."_L1);
}

QList<ProviderInfo> Providers::list() const {
    QList<ProviderInfo> all;
    for (const auto& entry : m_entries) {
        if (entry.listed)
            all.append(entry.info);
    }
    return all;
}

Task<Result<QList<ProviderInfo>>> Providers::check(protocol::CheckParams params) {
    const auto only = params.provider ? find(*params.provider) : nullptr;
    if (!only)
        co_return fail(only.error());
    co_return co_await checkEach(
        [only = *only](const Entry& entry) { return only == nullptr || only == entry.provider.get(); });
}

Task<QList<ProviderInfo>> Providers::checkEach(std::function<bool(const Entry&)> wanted) {
    std::vector<Task<ProviderInfo>> checks;
    for (auto& entry : m_entries) {
        if (entry.listed && wanted(entry))
            checks.push_back(checkOne(&entry));
    }
    QList<ProviderInfo> found;
    for (auto& running : checks)
        found.append(co_await running);
    co_return found;
}

Task<ProviderInfo> Providers::checkOne(Entry* entry) {
    const int thisCheck = ++entry->checksBegun;
    entry->info.checking = true;
    emit changed(entry->info);

    auto info = entry->info;
    const auto silent =
        u"%1 did not answer within %2 s. Check that it works on its own, then try again."_s.arg(
            info.name, QString::number(checkLimit / 1s));
    info.status =
        co_await within(checkLimit, entry->provider->check(),
                        protocol::ProviderStatus{.readiness = Readiness::Broken, .problem = silent});
    info.checking = false;
    // A later check may have seen newer settings.
    if (thisCheck == entry->checksBegun) {
        entry->info = info;
        if (entry->listed)
            emit changed(info);
    }
    co_return info;
}

void Providers::recheck(const QString& group) {
    for (auto& entry : m_entries) {
        const bool concerned =
            group == entry.info.id || (group == "agents"_L1 && entry.info.kind == ProviderKind::Agent);
        if (!concerned || !entry.listed)
            continue;
        describe(entry);
        if (entry.checksBegun > 0)
            checkOne(&entry);
        else
            emit changed(entry.info);
    }
}

Task<bool> Providers::releaseAll() {
    std::vector<Task<bool>> releases;
    releases.reserve(m_entries.size());
    for (const auto& entry : m_entries)
        releases.push_back(entry.provider->releaseAll());
    co_return co_await allSucceed(std::move(releases));
}

void serve(rpc::Server& server, Providers& providers) {
    server.add(protocol::checkProviders, std::bind_front(&Providers::check, &providers));
    server.forward(protocol::providerChanged, &providers, &Providers::changed);
    server.forward(protocol::providerRemoved, &providers, &Providers::unlisted);
}

} // namespace cere
