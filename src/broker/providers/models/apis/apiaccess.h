#pragma once

#include "broker/keys/keys.h"
#include "broker/settings/settings.h"
#include "protocol/providers.h"

namespace cere {

/// What sets one API apart, besides its wire format.
struct ApiSpec {
    QString id;
    QString name;
    const settings::Setting<QString>* address = nullptr;
    const settings::Setting<QString>* model = nullptr;
    const settings::Setting<bool>* needsKey = nullptr; ///< Without one, a key is always needed.
    /// The variable that the vendor's own clients take the address from. With one, the address setting's
    /// placeholder is the vendor's address.
    const char* addressVariable = nullptr;
    QList<const char*> keyVariables;
};

struct ApiKey {
    protocol::KeySource source = protocol::KeySource::Unneeded;
    QString secret;
    QString label; ///< Where it is from, for people.
};

/// Where an API is, and which key may be sent there.
class ApiAccess {
public:
    ApiAccess(ApiSpec spec, const Settings& settings, Keys& keys);
    ~ApiAccess() = default;
    Q_DISABLE_COPY_MOVE(ApiAccess)

    const ApiSpec& spec() const { return m_spec; }
    /// For new conversations. `NotFound` if there is no address yet.
    Result<QUrl> server() const;
    /// The key that is bound to the origin of `server`. `NotFound` if there is no key for any origin.
    Result<ApiKey> keyFor(const QUrl& server) const;
    bool needsKey() const { return m_spec.needsKey == nullptr || m_settings.get(*m_spec.needsKey); }
    bool hasSavedKey() const;
    /// The way to give a key, as a sentence.
    QString keyAdvice() const;
    /// `text` without any key of this API.
    QString withoutKeys(QString text) const;

private:
    /// The server that a key in the environment is meant for.
    Result<QUrl> environmentServer() const;

    ApiSpec m_spec;
    const Settings& m_settings;
    Keys& m_keys;
};

} // namespace cere
