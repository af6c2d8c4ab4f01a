#include "broker/phone/wire/signature.h"

#include "broker/phone/wire/openssl.h"

#include <openssl/err.h>

namespace cere::phone {
namespace {

constexpr int numberSize = 32;

const unsigned char* bytesOf(const QByteArray& bytes) {
    return reinterpret_cast<const unsigned char*>(bytes.constData());
}

QByteArray asDer(const QByteArray& signature) {
    const openssl::Signature numbers{ECDSA_SIG_new()};
    ECDSA_SIG_set0(numbers.get(), BN_bin2bn(bytesOf(signature), numberSize, nullptr),
                   BN_bin2bn(bytesOf(signature) + numberSize, numberSize, nullptr));
    QByteArray der{std::max(0, i2d_ECDSA_SIG(numbers.get(), nullptr)), '\0'};
    auto* end = reinterpret_cast<unsigned char*>(der.data());
    i2d_ECDSA_SIG(numbers.get(), &end);
    return der;
}

bool isP256(const EVP_PKEY* key) {
    std::array<char, 32> curve{};
    return key != nullptr && EVP_PKEY_get_group_name(key, curve.data(), curve.size(), nullptr) == 1 &&
           std::string_view{curve.data()} == SN_X9_62_prime256v1;
}

} // namespace

bool isSignedBy(const QByteArray& key, const QByteArray& message, const QByteArray& signature) {
    const auto forgetErrors = qScopeGuard(ERR_clear_error); // Or they would be taken for a later TLS call's.
    const auto* cursor = bytesOf(key);
    const openssl::Key parsed{d2i_PUBKEY(nullptr, &cursor, key.size())};
    if (!isP256(parsed.get()) || signature.size() != qsizetype{2} * numberSize)
        return false;
    const auto der = asDer(signature);
    const openssl::Digest digest{EVP_MD_CTX_new()};
    return EVP_DigestVerifyInit(digest.get(), nullptr, EVP_sha256(), nullptr, parsed.get()) == 1 &&
           EVP_DigestVerify(digest.get(), bytesOf(der), der.size(), bytesOf(message), message.size()) == 1;
}

} // namespace cere::phone
