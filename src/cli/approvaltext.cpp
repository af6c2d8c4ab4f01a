#include "cli/approvaltext.h"

#include "protocol/approvalwording.h"

namespace cere::cli {
namespace {

/// The margin keeps a provider's text from passing for one of Cere's own lines.
QString quotedLines(QString text) {
    if (text.endsWith(u'\n'))
        text.chop(1);
    return text.isEmpty() ? text : u"\n  │ "_s + text.replace(u'\n', u"\n  │ "_s);
}

QString hintFor(const protocol::Question& question) {
    using enum protocol::AnswerType;
    static const QMap<protocol::AnswerType, QString> kinds{
        {Text, u"text"_s},         {Choice, u"one number"_s}, {Choices, u"numbers, with commas"_s},
        {Boolean, u"yes or no"_s}, {Number, u"a number"_s},   {Integer, u"a whole number"_s}};
    QStringList hints{kinds[question.type]};
    if (question.open && !question.options.isEmpty())
        hints.first() += ", or your own words"_L1;
    if (question.secret)
        hints << u"private"_s;
    if (!question.preset.isEmpty())
        hints << u"by default "_s + question.preset.join(", "_L1).simplified();
    else if (!question.required)
        hints << u"optional"_s;
    return hints.join("; "_L1);
}

} // namespace

QString describe(const protocol::Approval& approval) {
    auto text = u"Approval %1: %2"_s.arg(approval.id, protocol::wishOf(approval.kind, approval.provider));
    if (!approval.conversation.isEmpty())
        text += u"\n  Conversation %1: %2"_s.arg(approval.conversation, approval.title);
    if (!approval.project.isEmpty())
        text += u"\n  Project "_s + approval.project;
    if (!approval.reason.isEmpty())
        text += u"\n  It says: "_s + approval.reason.simplified();
    if (!approval.image.isEmpty())
        text += u"\n  Picture "_s + approval.image;
    return text + quotedLines(protocol::introductionOf(approval)) + quotedLines(approval.detail);
}

QString describe(const protocol::Question& question) {
    QStringList lines{question.heading, question.text};
    lines.removeAll(QString{});
    for (int number = 0; const auto& option : question.options)
        lines << u"  %1. "_s.arg(++number) + option.label +
                     (option.description.isEmpty() ? QString{} : u": "_s + option.description);
    return u"  Question %1 (%2)"_s.arg(question.id.simplified(), hintFor(question)) +
           quotedLines(lines.join(u'\n'));
}

QString describeWithCommands(const protocol::Approval& approval) {
    auto text = describe(approval);
    for (const auto& question : approval.questions)
        text += u'\n' + describe(question);
    return text + u"\n  Answer with `cere %1 %2` or `cere deny %2`, or in Cere's window."_s.arg(
                      approval.questions.isEmpty() ? u"approve"_s : u"answer"_s, approval.id);
}

} // namespace cere::cli
