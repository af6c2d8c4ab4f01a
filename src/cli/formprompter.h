#pragma once

#include "protocol/approvals.h"

#include <QSocketNotifier>

namespace cere::cli {

/// What a typed line means for `question`: numbers stand for its options, and commas part several of them. An
/// empty line takes its preset.
QStringList valuesFromLine(const protocol::Question& question, const QString& line);

/// Asks a form's questions at the terminal, each until its answer is sound.
class FormPrompter : public QObject {
    Q_OBJECT
public:
    using Answers = std::optional<QList<protocol::FormAnswer>>;

    /// There is at least one question.
    explicit FormPrompter(QList<protocol::Question> questions);
    ~FormPrompter() override { cancel(); }
    Q_DISABLE_COPY_MOVE(FormPrompter)

signals:
    /// With nothing if the user ended the input.
    void finished(const cere::cli::FormPrompter::Answers& answers);

private:
    /// Stops reading, and gives the terminal its echo back.
    void cancel();
    void askNext();
    void readLine();

    QList<protocol::Question> m_questions;
    QList<protocol::FormAnswer> m_answers;
    QSocketNotifier m_input;
    bool m_hidden = false;
};

} // namespace cere::cli
