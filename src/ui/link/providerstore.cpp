#include "ui/link/providerstore.h"

#include "base/paths.h"

namespace cere::ui {
namespace {

using protocol::ProviderInfo;
using protocol::Readiness;

QByteArrayList providerRoles() {
    return {"providerId", "name",    "ready",    "checking", "statusLabel", "facts",
            "problem",    "dormant", "keyEntry", "takesKey", "keySaved"};
}

QString readinessLabel(const ProviderInfo& provider) {
    switch (provider.checking ? Readiness::Unchecked : provider.status.readiness) {
    case Readiness::Unchecked:
        return ProviderStore::tr("Checking…");
    case Readiness::Ready:
        return ProviderStore::tr("Ready");
    case Readiness::Missing:
        return ProviderStore::tr("Not found");
    case Readiness::Outdated:
        return ProviderStore::tr("Too old");
    case Readiness::SignedOut:
        return provider.kind == protocol::ProviderKind::Api ? ProviderStore::tr("Needs a key")
                                                            : ProviderStore::tr("Signed out");
    case Readiness::Unreachable:
        return ProviderStore::tr("Not reached");
    case Readiness::NoModels:
        return ProviderStore::tr("No models");
    case Readiness::Broken:
        return ProviderStore::tr("Not working");
    case Readiness::NotSetUp:
        return ProviderStore::tr("Not set up");
    }
    return {};
}

/// An API that is not known to have been set up.
bool isDormant(const ProviderInfo& provider) {
    const auto readiness = provider.status.readiness;
    return provider.kind == protocol::ProviderKind::Api &&
           (readiness == Readiness::Unchecked || readiness == Readiness::NotSetUp);
}

} // namespace

QVariantMap pickerOption(const QString& value, const QString& label, const QString& note) {
    return {{u"value"_s, value}, {u"label"_s, label}, {u"note"_s, note}};
}

ProviderStore::ProviderStore(BrokerLink& link) : m_link(link), m_offered(providerRoles(), this) {
    connect(&link, &BrokerLink::synchronised, this, [this](const protocol::Snapshot& snapshot) {
        m_all = snapshot.providers;
        publish();
        if (std::exchange(m_checkOnceConnected, false))
            checkUnready();
    });
    link.client().on(protocol::providerChanged, this, [this](const ProviderInfo& provider) {
        const auto known = std::ranges::find(m_all, provider.id, &ProviderInfo::id);
        if (known == m_all.end())
            m_all.append(provider);
        else
            *known = provider;
        publish();
    });
    link.client().on(protocol::providerRemoved, this, [this](const protocol::CheckParams& removed) {
        m_all.removeIf([&](const ProviderInfo& provider) { return provider.id == removed.provider; });
        publish();
    });
}

ProviderInfo ProviderStore::find(const QString& id) const {
    const auto known = std::ranges::find(m_all, id, &ProviderInfo::id);
    return known == m_all.end() ? ProviderInfo{.id = id, .name = id} : *known;
}

QString ProviderStore::dormantNames() const {
    QStringList names;
    for (const auto& provider : m_all) {
        if (isDormant(provider))
            names.append(provider.id == "compatible"_L1 ? tr("any endpoint")
                                                        : QString{provider.name}.remove(" API"_L1));
    }
    return names.join(", "_L1);
}

KeyEntry* ProviderStore::keyEntryOf(const QString& id) {
    auto& entry = m_keyEntries[id];
    if (entry == nullptr)
        entry = new KeyEntry{m_link, id, this};
    return entry;
}

void ProviderStore::addApi() {
    const auto first = std::ranges::find_if(m_all, [](const ProviderInfo& provider) {
        return provider.kind == protocol::ProviderKind::Api && provider.status.readiness != Readiness::Ready;
    });
    emit setupRequested(first == m_all.end() ? u"Connections"_s : first->name);
}

void ProviderStore::check(const QString& id) {
    if (!find(id).checking)
        m_link.client().call(protocol::checkProviders, {.provider = id});
}

void ProviderStore::checkUnready() {
    m_checkOnceConnected = m_all.isEmpty() || !m_link.client().isConnected();
    for (const auto& provider : std::as_const(m_all)) {
        if (provider.status.readiness != Readiness::Ready)
            check(provider.id);
    }
}

QVariantList ProviderStore::modelOptions(const QString& id) const {
    QVariantList options{pickerOption({}, tr("Default model"))};
    for (const auto& model : find(id).status.models)
        options.append(pickerOption(model.id, model.label, model.cloud ? tr("Cloud") : QString{}));
    return options;
}

bool ProviderStore::areAllChecked() const {
    return std::ranges::all_of(m_all, [](const protocol::ProviderInfo& each) {
        return each.status.readiness != Readiness::Unchecked || isDormant(each);
    });
}

RowModel* ProviderStore::rowOf(const QString& id) {
    auto*& model = m_rowsById[id];
    if (model == nullptr)
        model = new RowModel{providerRoles(), this};
    return model;
}

void ProviderStore::publish() {
    QHash<QString, QList<RowModel::Row>> rows;
    QList<RowModel::Row> offered;
    for (const auto& provider : std::as_const(m_all)) {
        const auto& status = provider.status;
        QStringList facts{status.version, status.account, paths::abbreviateHome(status.location)};
        facts.removeAll(QString{});
        const RowModel::Row row{provider.id,
                                provider.name,
                                status.readiness == Readiness::Ready,
                                provider.checking || status.readiness == Readiness::Unchecked,
                                readinessLabel(provider),
                                facts.join(u" · "_s),
                                status.problem,
                                isDormant(provider),
                                QVariant::fromValue(keyEntryOf(provider.id)),
                                status.key != protocol::KeySource::Unneeded,
                                status.key == protocol::KeySource::Saved};
        rows[provider.id].append(row);
        if (!isDormant(provider))
            offered.append(row);
    }
    for (const auto& id : rows.keys() + m_rowsById.keys())
        rowOf(id)->assign(rows.value(id));
    m_offered.assign(offered);
    emit changed();
}

} // namespace cere::ui
