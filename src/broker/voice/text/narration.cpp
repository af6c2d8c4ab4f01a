#include "broker/voice/text/narration.h"

#include "broker/voice/text/phrasing.h"
#include "broker/voice/text/prose.h"
#include "broker/voice/text/speakable.h"
#include "protocol/voice.h"

namespace cere::voice {
namespace {

/// A long text is parsed again only when it has grown by this fraction, so the total cost stays linear.
constexpr qsizetype growthDivisor = 64;
constexpr qsizetype alwaysParsedSize = 4096;

} // namespace

void Narration::append(QStringView text) {
    if (m_finished)
        return;
    const auto taken = text.left(protocol::speechLimit - m_length);
    m_length += taken.size();
    m_finished = taken.size() < text.size();
    m_source += taken.toUtf8().replace("\u2029", "\n").replace("\u2028", "\n");
}

bool Narration::hasPhrase() {
    while (m_phrase.isEmpty() && m_sentencesLeft > 0 && (cutPhrase() || readAgain())) {
    }
    return !m_phrase.isEmpty();
}

bool Narration::cutPhrase() {
    const auto rest = QStringView{m_prose}.sliced(m_position);
    const auto cut = firstPhrase(rest, !m_opened);
    if (!cut) {
        m_prose.clear(); // Nothing more will be found in it.
        m_position = 0;
        return false;
    }
    m_position += cut->length;
    m_spokenBytes += rest.first(cut->length).toUtf8().size();
    m_phrase = speakable(cut->words);
    if (!m_phrase.isEmpty()) {
        m_opened = true;
        m_sentencesLeft -= cut->endsSentence ? 1 : 0;
    }
    return true;
}

bool Narration::readAgain() {
    const auto enough = m_readSize > alwaysParsedSize ? m_readSize / growthDivisor : 0;
    if (m_finished ? std::exchange(m_readToEnd, true) : m_source.size() - m_readSize <= enough)
        return false;
    m_readSize = m_source.size();
    // One more letter shows whether the last block could go on, and keeps the space at its end.
    const auto prose = m_format == Format::Plain ? QByteArray{m_source}.replace(cellEnd, ' ')
                       : m_finished              ? proseOf(m_source)
                                                 : proseOf(m_source + 'x').chopped(1);
    m_prose = QString::fromUtf8(QByteArrayView{prose}.sliced(std::min(m_spokenBytes, prose.size())));
    if (m_finished)
        m_prose += QLatin1Char{blockEnd};
    return true;
}

} // namespace cere::voice
