#pragma once

#include "protocol/rpc/declarations.h"

namespace cere::protocol {

enum class ApprovalKind {
    Command,
    FileChange,
    Tool,
    Network,  ///< A connection to the host in the summary.
    Input,    ///< Input for a command that is running.
    Question, ///< A form. Only the user ever answers it.
    Link,     ///< The user is to open the address in the summary, and confirm. Only the user ever does.
};
BOOST_DESCRIBE_ENUM(ApprovalKind, Command, FileChange, Tool, Network, Input, Question, Link)

constexpr bool isForUserAlone(ApprovalKind kind) {
    return kind == ApprovalKind::Question || kind == ApprovalKind::Link;
}

enum class AnswerType { Text, Choice, Choices, Boolean, Number, Integer };
BOOST_DESCRIBE_ENUM(AnswerType, Text, Choice, Choices, Boolean, Number, Integer)

struct Option {
    QString value;
    QString label;
    QString description;
};
BOOST_DESCRIBE_STRUCT(Option, (), (value, label, description))

/// One field of a form.
struct Question {
    QString id;
    QString heading;
    QString text;
    AnswerType type = AnswerType::Text;
    QList<Option> options;
    bool open = false; ///< A written answer may stand in for the options.
    bool required = true;
    bool secret = false;       ///< The answer is masked, and kept out of Cere's history.
    std::optional<double> min; ///< Bounds a number, a text's length or the count of choices. So does `max`.
    std::optional<double> max;
    QString format;        ///< For text: email, uri, date, date-time, or empty.
    QList<QString> preset; ///< What the form starts with.
};
BOOST_DESCRIBE_STRUCT(Question, (),
                      (id, heading, text, type, options, open, required, secret, min, max, format, preset))

struct FormAnswer {
    QString question;
    QList<QString> values; ///< Options' values, or written text. Several only for `choices`.
};
BOOST_DESCRIBE_STRUCT(FormAnswer, (), (question, values))

/// Something that a provider wants to do. Every text is plain, with hidden characters spelled out.
struct Approval {
    QString id;
    QString conversation;
    ApprovalKind kind = ApprovalKind::Command;
    QString summary; ///< The whole command, the files or the tool.
    QString reason;  ///< The provider's own explanation, which Cere has not checked.
    QString detail;  ///< A diff, a tool's arguments, or what else the approval would grant.
    QString provider;
    QString title;
    QString project;
    QList<Question> questions;
    QString image; ///< The path of a picture that would be shared.

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(Approval, (),
                      (id, conversation, kind, summary, reason, detail, provider, title, project, questions,
                       image))

enum class Decision {
    Allowed,
    Denied,
    Withdrawn, ///< The provider or the turn ended first.
};
BOOST_DESCRIBE_ENUM(Decision, Allowed, Denied, Withdrawn)

struct AnswerParams {
    QString approval;
    bool allow = false;
    std::optional<QList<FormAnswer>> answers; ///< For a question.
};
BOOST_DESCRIBE_STRUCT(AnswerParams, (), (approval, allow, answers))

struct ApprovalResolved {
    QString approval;
    QString conversation;
    Decision decision = Decision::Withdrawn;

    QString topic() const { return conversation; }
};
BOOST_DESCRIBE_STRUCT(ApprovalResolved, (), (approval, conversation, decision))

inline constexpr rpc::Method<rpc::Nothing, QList<Approval>> listApprovals{
    "approval.list", "Gives the approvals that are waiting, oldest first.", rpc::phonesRead};
inline constexpr rpc::Method<AnswerParams, ApprovalResolved> answerApproval{
    "approval.answer", "Allows, denies or fills in a form, once. The first answer wins.", rpc::phonesSign};

inline constexpr rpc::Event<Approval> approvalRequested{"approval.requested",
                                                        "A provider waits for the user.", rpc::phonesRead};
inline constexpr rpc::Event<ApprovalResolved> approvalResolved{
    "approval.resolved", "An approval was answered or withdrawn.", rpc::phonesRead};

} // namespace cere::protocol
