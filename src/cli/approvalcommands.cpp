#include "base/daemon.h"
#include "base/text.h"
#include "cli/approvaltext.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/formprompter.h"

namespace cere::cli {
namespace {

Outcome listPending(Invocation* invocation) {
    const auto approvals = co_await invocation->call(protocol::listApprovals);
    if (!approvals)
        co_return fail(approvals.error());
    if (invocation->wantsJson()) {
        console::printJson(json::write(*approvals));
        co_return {};
    }
    for (const auto& approval : *approvals)
        console::printLine(describeWithCommands(approval) + u'\n');
    if (approvals->isEmpty())
        console::remark(u"Nothing is waiting."_s);
    co_return {};
}

Outcome sendAnswer(Invocation* invocation, bool allow, FormPrompter::Answers answers) {
    const auto outcome = co_await invocation->call(
        protocol::answerApproval, {.approval = invocation->word(0), .allow = allow, .answers = answers});
    if (!outcome)
        co_return fail(outcome.error());
    if (invocation->wantsJson())
        console::printJson(json::write(*outcome));
    co_return {};
}

/// `lines` answer the questions in order, or one by name as QUESTION=ANSWER. A question left out takes its
/// preset.
Result<QList<protocol::FormAnswer>> answersFrom(const QList<protocol::Question>& questions,
                                                const QStringList& lines, bool mayBePrivate) {
    QHash<QString, QStringList> given;
    for (qsizetype position = 0; const auto& line : lines) {
        auto question = line.contains(u'=') ? std::ranges::find(questions, line.section(u'=', 0, 0).trimmed(),
                                                                &protocol::Question::id)
                                            : questions.end();
        const bool named = question != questions.end();
        if (!named && position >= questions.size()) {
            if (text::isBlank(line))
                continue;
            return fail(ErrorCode::InvalidParams,
                        u"There are more answers than questions. Put an answer with spaces in quotes."_s);
        }
        question = named ? question : questions.begin() + position++;
        if (question->secret && !mayBePrivate)
            return fail(
                ErrorCode::InvalidParams,
                u"A private answer would stay in your shell's history. Give no answers as arguments: type them when asked, or pipe them in."_s);
        if (named || !text::isBlank(line))
            given[question->id] += valuesFromLine(*question, named ? line.section(u'=', 1) : line);
    }
    QList<protocol::FormAnswer> answers;
    for (const auto& question : questions)
        answers.append({.question = question.id, .values = given.value(question.id, question.preset)});
    return answers;
}

Task<FormPrompter::Answers> askAtTerminal(protocol::Approval form) {
    console::remark(describe(form));
    const QScopedPointer<FormPrompter, QScopedPointerDeleteLater> prompter{new FormPrompter{form.questions}};
    const Promise<FormPrompter::Answers> answers;
    QObject::connect(prompter.get(), &FormPrompter::finished,
                     [answers](const auto& given) { answers.resolve(given); });
    onTerminationSignal(prompter.get(), [answers] { answers.resolve(std::nullopt); });
    co_return co_await answers;
}

Outcome fillIn(Invocation* invocation) {
    const auto waiting = co_await invocation->call(protocol::listApprovals);
    if (!waiting)
        co_return fail(waiting.error());
    const auto form =
        std::ranges::find(*waiting, text::normalisedId(invocation->word(0)), &protocol::Approval::id);
    if (form == waiting->end() || form->questions.isEmpty())
        co_return fail(
            ErrorCode::NotFound,
            u"No question “%1” is waiting. `cere pending` lists what is."_s.arg(invocation->word(0)));

    const auto arguments = invocation->words().sliced(1);
    if (arguments.isEmpty() && console::isInteractive()) {
        const auto answers = co_await askAtTerminal(*form);
        co_return answers ? co_await sendAnswer(invocation, true, answers)
                          : fail(ErrorCode::Cancelled, u"Nothing was answered."_s);
    }
    auto piped = arguments.isEmpty() ? console::readPipedText(1'000'000) : QString{};
    const auto answers =
        piped ? answersFrom(form->questions,
                            arguments.isEmpty() ? piped->remove(u'\r').split(u'\n') : arguments,
                            arguments.isEmpty())
              : fail(piped.error());
    co_return answers ? co_await sendAnswer(invocation, true, *answers) : fail(answers.error());
}

} // namespace

QList<Command> approvalCommands() {
    return {
        {.name = u"pending"_s,
         .summary = u"Show the approvals and questions that are waiting."_s,
         .run = listPending},
        {.name = u"approve"_s,
         .arguments = u"ID"_s,
         .summary = u"Allow one request, once."_s,
         .minWords = 1,
         .maxWords = 1,
         .run = [](Invocation* invocation) { return sendAnswer(invocation, true, {}); }},
        {.name = u"answer"_s,
         .arguments = u"ID [ANSWER...]"_s,
         .summary = u"Answer a question."_s,
         .details =
             u"Give one answer for each question in order, or name one as QUESTION=ANSWER. An option is "
             u"given by its\n"
             "number or its label, and several with commas. With no answers, they are asked for, or read from\npiped lines."_s,
         .minWords = 1,
         .maxWords = anyNumber,
         .run = fillIn},
        {.name = u"deny"_s,
         .arguments = u"ID"_s,
         .summary = u"Refuse one request, or skip a question. The turn goes on."_s,
         .minWords = 1,
         .maxWords = 1,
         .run = [](Invocation* invocation) { return sendAnswer(invocation, false, {}); }}};
}

} // namespace cere::cli
