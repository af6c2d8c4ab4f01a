#include "broker/phone/pairing.h"

#include "base/text.h"

#include <QCryptographicHash>
#include <QRandomGenerator>

namespace cere::phone {
namespace {

constexpr int wordCount = 4;

QByteArray hashOf(const QString& secret) {
    return QCryptographicHash::hash(secret.toUtf8(), QCryptographicHash::Sha256);
}

QString randomWords() {
    static const auto words =
        u"acorn anchor apple badger bamboo beacon birch button cactus candle canoe cello cherry comet coral "
        u"daisy "
        "dolphin ember falcon fern fossil garden ginger glacier harbour hazel heron igloo island jasmine "
        "kettle kiwi "
        "ladder lemon lotus magnet maple meadow mitten nectar nutmeg olive otter panda pebble pepper piano "
        "quartz "
        "rabbit raven river saddle salmon spruce thistle tiger tulip umbrella velvet violin walnut willow yarn zebra"_s
            .split(u' ');
    QStringList chosen;
    while (chosen.size() < wordCount)
        chosen.append(words[QRandomGenerator::system()->bounded(words.size())]);
    return chosen.join(u' ');
}

} // namespace

QString newSecret() {
    std::array<quint32, 6> random{};
    QRandomGenerator::system()->fillRange(random.data(), random.size());
    const QByteArray bytes{reinterpret_cast<const char*>(random.data()), sizeof random};
    return QString::fromLatin1(bytes.toBase64(QByteArray::Base64UrlEncoding));
}

QString Pairing::offer(qint64 now) {
    cancel();
    auto secret = newSecret();
    m_secretHash = hashOf(secret);
    m_expiresAt = now + lifetime.count();
    return secret;
}

Result<protocol::PairingClaim> Pairing::claim(const QString& secret, const QString& name, const QString& key,
                                              qint64 now) {
    if (!isOffered(now) || hashOf(secret) != m_secretHash)
        return fail(ErrorCode::Forbidden,
                    u"That code has been used, or has run out. Make a new one on the desktop."_s);
    m_secretHash.clear();
    const auto shown = text::revealHidden(name.simplified());
    m_candidate = {.claim = {.phone = text::newId(),
                             .name = shown.isEmpty() ? u"Phone"_s : shown,
                             .words = randomWords()},
                   .key = key};
    return m_candidate->claim;
}

Result<Pairing::Candidate> Pairing::confirm(const QString& phone, qint64 now) {
    const auto waiting = candidate(now);
    if (!waiting || waiting->claim.phone != text::normalisedId(phone))
        return fail(ErrorCode::NotFound, u"That phone is not waiting to be paired. Make a new offer."_s);
    m_candidate.reset();
    return *waiting;
}

void Pairing::cancel() {
    m_secretHash.clear();
    if (const auto waiting = std::exchange(m_candidate, std::nullopt))
        waiting->accepted.resolve(false);
}

} // namespace cere::phone
