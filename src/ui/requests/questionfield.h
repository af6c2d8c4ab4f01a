#pragma once

#include "protocol/approvals.h"

#include <QQmlEngine>

namespace cere::ui {

/// One question with the answer so far. It outlives the cards that show it, so a draft survives navigation.
class QuestionField : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the approval prompt")
    Q_PROPERTY(QString questionId READ questionId CONSTANT)
    Q_PROPERTY(QString title READ title CONSTANT)
    Q_PROPERTY(QString note READ note CONSTANT)
    Q_PROPERTY(QVariantList options READ options CONSTANT)
    Q_PROPERTY(bool several READ takesSeveral CONSTANT)
    Q_PROPERTY(bool writable READ isWritable CONSTANT)
    Q_PROPERTY(bool secret READ isSecret CONSTANT)
    Q_PROPERTY(QString placeholder READ placeholder CONSTANT)
    Q_PROPERTY(QStringList chosen MEMBER m_chosen NOTIFY changed)
    Q_PROPERTY(QString written MEMBER m_written NOTIFY changed)
    Q_PROPERTY(QString problem MEMBER m_problem NOTIFY changed)
public:
    QuestionField(protocol::Question question, QObject* parent);

    QString questionId() const { return m_question.id; }
    QString title() const;
    QString note() const;
    /// Each has a `value`, a `label` and a `description`.
    QVariantList options() const;
    bool takesSeveral() const { return m_question.type == protocol::AnswerType::Choices; }
    bool isWritable() const { return m_question.open || m_question.options.isEmpty(); }
    bool isSecret() const { return m_question.secret; }
    QString placeholder() const;

    Q_INVOKABLE void toggle(const QString& value);
    Q_INVOKABLE void write(const QString& text);
    /// Nothing if the answer is not sound. `problem` then says why.
    std::optional<protocol::FormAnswer> check();

signals:
    void changed();
    /// It is the first one that keeps the form from being sent.
    void needsAttention();

private:
    /// A heading is a short label, above either a whole question or a field's explanation.
    bool textIsQuestion() const { return m_question.heading.isEmpty() || m_question.text.contains(u'?'); }

    protocol::Question m_question;
    QStringList m_chosen;
    QString m_written;
    QString m_problem;
};

} // namespace cere::ui
