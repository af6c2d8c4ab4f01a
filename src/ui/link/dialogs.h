#pragma once

#include "base/async.h"

#include <QQmlEngine>

namespace cere::ui {

/// A short question or a passing remark, which the window that has the keyboard shows.
class Dialogs : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(QString title READ title NOTIFY changed)
    Q_PROPERTY(QString text READ text NOTIFY changed)
    Q_PROPERTY(QString button READ button NOTIFY changed)
    Q_PROPERTY(bool asksName READ asksName NOTIFY changed)
    Q_PROPERTY(bool busy MEMBER m_busy NOTIFY changed)
    Q_PROPERTY(QString error MEMBER m_error NOTIFY changed)
public:
    struct Question {
        QString title;
        QString text; ///< What will happen, or with `asksName`, the name so far.
        QString button;
        bool asksName = false;
        /// The question stays open with the error if this fails.
        std::function<Task<Result<void>>(QString name)> act;
    };

    void ask(Question question);
    Q_INVOKABLE void accept(const QString& name) { act(name); }

    QString title() const { return m_question.title; }
    QString text() const { return m_question.text; }
    QString button() const { return m_question.button; }
    bool asksName() const { return m_question.asksName; }

signals:
    void changed();
    void asked();
    void settled();
    void remarked(const QString& text, bool isError);

private:
    Task<> act(QString name);

    Question m_question;
    quint64 m_asked = 0;
    bool m_busy = false;
    QString m_error;
};

/// A call's outcome without its reply.
template <class T>
Task<Result<void>> outcomeOf(Task<Result<T>> call) {
    const auto reply = co_await call;
    co_return reply ? Result<void>{} : fail(reply.error());
}

} // namespace cere::ui
