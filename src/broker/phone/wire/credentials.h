#pragma once

#include "broker/phone/wire.h"

#include <QSslCertificate>
#include <QSslKey>

namespace cere::phone {

struct Credentials {
    QList<QSslCertificate> chain;
    QSslKey key;
    QSslCertificate authority; ///< Null unless Cere made it.
};

/// The user's certificate, or else Cere's own, which is made anew once it has run out or lacks a host.
Result<Credentials> credentialsFor(const WireSetup& setup);

} // namespace cere::phone
