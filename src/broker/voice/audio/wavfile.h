#pragma once

#include "base/async.h"
#include "broker/voice/audio/sound.h"

#include <QSaveFile>

namespace cere::voice {

/// A WAV file that is written piece by piece, and appears whole or not at all.
class WavFile {
public:
    explicit WavFile(const QString& path) : m_file(std::make_shared<QSaveFile>(path)) {}

    Result<void> open();
    void append(const Sound& sound);
    Task<Result<void>> commit();

private:
    std::shared_ptr<QSaveFile> m_file;
    int m_rate = 0;
    qsizetype m_size = 0;
    bool m_ratesDiffer = false;
};

} // namespace cere::voice
