#pragma once

#include <QByteArray>

namespace cere::phone {

/// Checks a WebCrypto signature: ECDSA on P-256 with SHA-256, as two 32-byte numbers. `key` is a
/// SubjectPublicKeyInfo.
bool isSignedBy(const QByteArray& key, const QByteArray& message, const QByteArray& signature);

} // namespace cere::phone
