#include "broker/phone/wire/credentials.h"

#include "base/savefile.h"
#include "broker/phone/wire/openssl.h"

#include <QHostAddress>
#include <QRandomGenerator>

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

namespace cere::phone {
namespace {

/// iOS refuses a server's certificate that lasts over 825 days.
constexpr int lifetimeDays = 800;
constexpr qint64 pemLimit = qint64{1024} * 1024;

struct Identity {
    openssl::Key key{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256")};
    openssl::Certificate certificate{X509_new()};
};

using Extensions = std::initializer_list<std::pair<int, QByteArray>>;

bool certify(const Identity& subject, const QByteArray& name, const Identity& issuer, Extensions extensions) {
    auto* made = subject.certificate.get();
    X509_set_version(made, X509_VERSION_3);
    ASN1_INTEGER_set_uint64(X509_get_serialNumber(made), (QRandomGenerator::system()->generate64() >> 1) | 1);
    X509_time_adj_ex(X509_getm_notBefore(made), -1, 0, nullptr); // For a phone whose clock is behind.
    X509_time_adj_ex(X509_getm_notAfter(made), lifetimeDays, 0, nullptr);
    X509_set_pubkey(made, subject.key.get());
    X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_UTF8,
                               reinterpret_cast<const unsigned char*>(name.constData()), -1, -1, 0);
    X509_set_issuer_name(made, X509_get_subject_name(issuer.certificate.get()));
    X509V3_CTX context{};
    X509V3_set_ctx(&context, issuer.certificate.get(), made, nullptr, nullptr, 0);
    const auto add = [&](const std::pair<int, QByteArray>& each) {
        const openssl::Extension extension{
            X509V3_EXT_conf_nid(nullptr, &context, each.first, each.second.constData())};
        return extension && X509_add_ext(made, extension.get(), -1) == 1;
    };
    return std::ranges::all_of(extensions, add) && X509_sign(made, issuer.key.get(), EVP_sha256()) > 0;
}

/// A certificate, its authority and its key. The authority's own key is not kept, so a phone that trusts it
/// can be shown no other certificate.
QByteArray madeFor(const QStringList& hosts) {
    QByteArrayList names;
    for (const auto& host : hosts)
        names.append((QHostAddress{host}.isNull() ? "DNS:" : "IP:") + host.toLatin1());
    const Identity authority;
    const Identity server;
    const auto day = QDateTime::currentDateTimeUtc().toString(Qt::ISODate).toLatin1();
    const openssl::Bio pem{BIO_new(BIO_s_mem())};
    const bool made =
        certify(authority, "Cere " + day, authority,
                {{NID_basic_constraints, "critical,CA:TRUE,pathlen:0"},
                 {NID_key_usage, "critical,keyCertSign"},
                 {NID_subject_key_identifier, "hash"}}) &&
        certify(server, "Cere gateway", authority,
                {{NID_basic_constraints, "critical,CA:FALSE"},
                 {NID_key_usage, "critical,digitalSignature"},
                 {NID_ext_key_usage, "serverAuth"},
                 {NID_authority_key_identifier, "keyid"},
                 {NID_subject_alt_name, names.join(',')}}) &&
        PEM_write_bio_X509(pem.get(), server.certificate.get()) == 1 &&
        PEM_write_bio_X509(pem.get(), authority.certificate.get()) == 1 &&
        PEM_write_bio_PrivateKey(pem.get(), server.key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1;
    char* text = nullptr;
    const auto size = BIO_get_mem_data(pem.get(), &text);
    return made ? QByteArray{text, size} : QByteArray{};
}

Result<QByteArray> pemIn(const QString& path) {
    QFile file{path};
    if (!file.open(QIODevice::ReadOnly))
        return fail(ErrorCode::NotFound, u"Could not read %1: %2."_s.arg(path, file.errorString()));
    return QString::fromUtf8(file.read(pemLimit)).toLatin1(); // Without a byte-order mark.
}

Result<Credentials> readCredentials(const QString& certificateFile, const QString& keyFile) {
    const auto certificates = pemIn(certificateFile);
    const auto keyText = certificates ? pemIn(keyFile) : certificates;
    if (!keyText)
        return fail(keyText.error());
    const auto chain = QSslCertificate::fromData(*certificates);
    if (chain.isEmpty())
        return fail(ErrorCode::InvalidParams, u"%1 holds no PEM certificate."_s.arg(certificateFile));
    const auto publicKey = chain.first().publicKey();
    const QSslKey key{*keyText, publicKey.algorithm()};
    if (key.isNull())
        return fail(ErrorCode::InvalidParams,
                    u"%1 holds no PEM key for that certificate, or one with a passphrase."_s.arg(keyFile));

    const auto keyPem = key.toPem();
    const openssl::Bio source{BIO_new_mem_buf(keyPem.constData(), static_cast<int>(keyPem.size()))};
    const openssl::Key parsed{PEM_read_bio_PrivateKey(source.get(), nullptr, nullptr, nullptr)};
    if (!parsed || X509_check_private_key(static_cast<X509*>(chain.first().handle()), parsed.get()) != 1)
        return fail(ErrorCode::InvalidParams,
                    u"The key in %1 is not that of the certificate in %2."_s.arg(keyFile, certificateFile));
    if (chain.first().expiryDate() < QDateTime::currentDateTimeUtc())
        return fail(ErrorCode::InvalidParams,
                    u"The certificate in %1 has run out. Renew it."_s.arg(certificateFile));
    return Credentials{.chain = chain, .key = key, .authority = QSslCertificate{}};
}

bool covers(const Credentials& credentials, const QStringList& hosts) {
    const auto names = credentials.chain.first().subjectAlternativeNames().values();
    return std::ranges::all_of(hosts, [&](const QString& host) { return names.contains(host); });
}

Result<Credentials> ownCredentials(const WireSetup& setup) {
    const auto path = setup.folder + "/gateway.pem"_L1;
    auto own = readCredentials(path, path);
    if (!own || !covers(*own, setup.hosts())) {
        const auto pem = madeFor(setup.hosts());
        if (pem.isEmpty())
            return fail(ErrorCode::Unavailable, u"OpenSSL could not make a certificate."_s);
        if (const auto saved = saveFile(path, pem, Readers::OwnerAlone); !saved)
            return fail(saved.error());
        own = readCredentials(path, path);
    }
    if (own)
        own->authority = own->chain.last();
    return own;
}

} // namespace

Result<Credentials> credentialsFor(const WireSetup& setup) {
    const auto forgetErrors = qScopeGuard(ERR_clear_error);
    if (setup.certificateFile.isEmpty())
        return ownCredentials(setup);
    return readCredentials(setup.certificateFile,
                           setup.keyFile.isEmpty() ? setup.certificateFile : setup.keyFile);
}

} // namespace cere::phone
