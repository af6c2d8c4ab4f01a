#pragma once

#include "ui/mood/mood.h"

#include <QObject>

#include <optional>

namespace cere::ui {

/// What her body and all her portraits show alike.
class Demeanour : public QObject {
    Q_OBJECT
public:
    static Demeanour& instance();

    /// False in quiet mode, in reduced motion and at zero intensity.
    bool isLively() const { return m_lively; }
    void setLively(bool lively);

    Mood mood() const { return m_mood; }
    void setMood(Mood mood);

    /// The expression of the portraits in the headers.
    QString face() const { return m_face; }
    void setFace(const QString& expression);

    /// How loud her voice is just now, from 0 to 1. Nothing while no speech is playing.
    std::optional<double> speech() const { return m_speech; }
    void setSpeech(std::optional<double> level);

    /// Whether the microphone is recording for her.
    bool isHearing() const { return m_hearing; }
    void setHearing(bool hearing);

signals:
    void livelyChanged();
    void moodChanged();
    void faceChanged();
    void speechChanged();
    /// Speech began or ended.
    void speakingChanged();
    void hearingChanged();

private:
    Demeanour() = default;

    bool m_lively = true;
    Mood m_mood = Mood::Neutral;
    QString m_face = QStringLiteral("neutral");
    std::optional<double> m_speech;
    bool m_hearing = false;
};

} // namespace cere::ui
