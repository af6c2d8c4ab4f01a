#include "broker/keys/keys.h"

#include "broker/keys/keytext.h"
#include "protocol/rpc/server.h"

namespace cere {

QString originOf(const QUrl& server) {
    auto origin = server.adjusted(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery);
    if (origin.port() == (origin.scheme() == "https"_L1 ? 443 : 80))
        origin.setPort(-1);
    return origin.toString();
}

Keys::Keys(const QString& directory) : m_path(directory + "/keys.json"_L1), m_saved(keyfile::read(m_path)) {
    m_writer.setMaxThreadCount(1); // Changes reach the file in the order in which they were asked for.
}

void Keys::offer(const QString& provider, Destination destination) {
    m_destinations[provider] = std::move(destination);
}

Result<std::optional<keyfile::Entry>> Keys::saved(const QString& provider) {
    if (!m_saved)
        m_saved = keyfile::read(m_path); // It may have been repaired.
    if (!m_saved)
        return fail(m_saved.error());
    return m_saved->contains(provider) ? std::optional{m_saved->value(provider)} : std::nullopt;
}

Result<QString> Keys::idOf(const QString& typed) const {
    if (auto id = typed.trimmed().toLower(); m_destinations.contains(id))
        return id;
    // What was typed is not quoted: it may be a key in the wrong place.
    return fail(ErrorCode::NotFound,
                u"Name a provider that takes a key: %1."_s.arg(m_destinations.keys().join(", "_L1)));
}

Task<Result<protocol::SavedKey>> Keys::set(protocol::SetKeyParams params) {
    const auto id = idOf(params.provider);
    const auto server = id ? m_destinations[*id]() : fail(id.error());
    const auto key = server ? tidyKey(params.key.value) : fail(server.error());
    if (!key)
        co_return fail(key.error());
    const keyfile::Entry entry{.origin = originOf(*server), .key = *key};
    if (const auto stored = co_await store(*id, entry); !stored)
        co_return fail(stored.error());
    co_return protocol::SavedKey{.provider = *id, .origin = entry.origin};
}

Task<Result<protocol::SavedKey>> Keys::remove(protocol::KeyRef ref) {
    const auto id = idOf(ref.provider);
    const auto found = id ? saved(*id) : fail(id.error());
    if (!found)
        co_return fail(found.error());
    const auto& entry = *found;
    if (!entry)
        co_return fail(ErrorCode::NotFound, u"No key is saved for %1."_s.arg(*id));
    if (const auto stored = co_await store(*id, std::nullopt); !stored)
        co_return fail(stored.error());
    co_return protocol::SavedKey{.provider = *id, .origin = entry->origin};
}

Task<Result<void>> Keys::store(QString provider, std::optional<keyfile::Entry> entry) {
    const auto written = co_await offThread(
        [path = m_path, provider, entry] { return keyfile::change(path, provider, entry); }, m_writer);
    if (!written)
        co_return fail(written.error());
    const auto before = std::exchange(m_saved, written).value_or(keyfile::Entries{});
    if (before.value(provider) != written->value(provider))
        emit changed(provider);
    co_return {};
}

void serve(rpc::Server& server, Keys& keys) {
    server.add(protocol::setKey, std::bind_front(&Keys::set, &keys));
    server.add(protocol::removeKey, std::bind_front(&Keys::remove, &keys));
}

} // namespace cere
