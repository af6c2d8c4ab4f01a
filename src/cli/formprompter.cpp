#include "cli/formprompter.h"

#include "base/text.h"
#include "cli/approvaltext.h"
#include "cli/console.h"
#include "protocol/forms.h"

#include <termios.h>
#include <unistd.h>

namespace cere::cli {
namespace {

/// The value of the option that `typed` names or numbers.
std::optional<QString> optionTyped(protocol::Question question, const QString& typed) {
    question.type = protocol::AnswerType::Choice;
    question.open = false;
    question.required = true;
    if (const auto named = forms::checkAnswer(question, {typed}))
        return named->first();
    const auto number = typed.toInt();
    return number >= 1 && number <= question.options.size()
               ? std::optional{question.options[number - 1].value}
               : std::nullopt;
}

void showTyping(bool shown) {
    termios mode{};
    ::tcgetattr(STDIN_FILENO, &mode);
    mode.c_lflag = (mode.c_lflag & ~tcflag_t{ECHO | ECHONL}) | (shown ? ECHO : ECHONL);
    ::tcsetattr(STDIN_FILENO, TCSAFLUSH, &mode); // Half a private answer must not reach the shell.
}

} // namespace

QStringList valuesFromLine(const protocol::Question& question, const QString& line) {
    if (text::isBlank(line))
        return question.preset;
    if (const auto option = optionTyped(question, line))
        return {*option};
    if (question.type != protocol::AnswerType::Choices)
        return {line};
    QStringList values;
    QStringList written;
    for (const auto& part : line.split(u',')) {
        if (const auto option = optionTyped(question, part))
            values.append(*option);
        else if (!text::isBlank(part))
            written.append(part);
    }
    return values << written.join(u',');
}

FormPrompter::FormPrompter(QList<protocol::Question> questions)
    : m_questions(std::move(questions)), m_input(STDIN_FILENO, QSocketNotifier::Read) {
    connect(&m_input, &QSocketNotifier::activated, this, &FormPrompter::readLine);
    askNext();
}

void FormPrompter::cancel() {
    m_input.setEnabled(false);
    if (std::exchange(m_hidden, false))
        showTyping(true);
}

void FormPrompter::askNext() {
    cancel();
    if (m_answers.size() == m_questions.size()) {
        emit finished(m_answers);
        return;
    }
    const auto& question = m_questions[m_answers.size()];
    m_hidden = question.secret;
    if (m_hidden)
        showTyping(false);
    console::remark(describe(question));
    m_input.setEnabled(true);
}

void FormPrompter::readLine() {
    QByteArray line{4096, Qt::Uninitialized}; // A terminal's longest line.
    line.truncate(std::max(ssize_t{0}, ::read(STDIN_FILENO, line.data(), line.size())));
    if (!line.endsWith('\n')) {
        cancel();
        emit finished(std::nullopt);
        return;
    }
    const auto& question = m_questions[m_answers.size()];
    const auto values =
        forms::checkAnswer(question, valuesFromLine(question, QString::fromUtf8(line.chopped(1))));
    if (!values) {
        console::remark(u"  "_s + values.error().message);
        return;
    }
    m_answers.append({.question = question.id, .values = *values});
    askNext();
}

} // namespace cere::cli
