#include "broker/voice/audio/wavfile.h"

#include "base/savefile.h"

#include <QFileInfo>

namespace cere::voice {
namespace {

std::unexpected<Error> unwritable(const QSaveFile& file, const QString& why) {
    return fail(ErrorCode::Storage, u"Could not write %1: %2."_s.arg(file.fileName(), why));
}

} // namespace

Result<void> WavFile::open() {
    const QFileInfo target{m_file->fileName()};
    if (!target.isAbsolute())
        return unwritable(*m_file, u"that is not a whole path"_s);
    if (target.exists() && !target.isFile())
        return unwritable(*m_file, u"that is not an ordinary file"_s);
    if (!m_file->open(QIODevice::WriteOnly))
        return unwritable(*m_file, m_file->errorString());
    m_file->write(wavHeader(0, 0));
    return {};
}

void WavFile::append(const Sound& sound) {
    m_ratesDiffer |= m_size > 0 && sound.rate != m_rate;
    m_rate = sound.rate;
    m_size += sound.samples.size();
    m_file->write(sound.samples); // QSaveFile keeps an error for `commit()`.
}

Task<Result<void>> WavFile::commit() {
    const auto file = m_file;
    if (m_size == 0)
        co_return unwritable(*file, u"the engine gave no sound"_s);
    if (m_ratesDiffer)
        co_return unwritable(*file, u"the voice was changed meanwhile"_s);
    file->seek(0);
    file->write(wavHeader(m_rate, m_size));
    if (!co_await offThread([file] { return commitWhole(*file); }))
        co_return unwritable(*file, file->errorString());
    co_return {};
}

} // namespace cere::voice
