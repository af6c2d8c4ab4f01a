#pragma once

#include "ui/link/brokerlink.h"

namespace cere::ui {

/// What the cards of the Desktop page have in common.
class CardView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the Desktop page")
    /// Whether it passes the page's filter and search.
    Q_PROPERTY(bool listed READ isListed NOTIFY listedChanged)
    /// A sentence that names a program which the card needs, if that is not installed.
    Q_PROPERTY(QString missing MEMBER m_missing NOTIFY changed)
    /// Why the card cannot work at all.
    Q_PROPERTY(QString problem MEMBER m_problem NOTIFY changed)
    /// Why the latest action failed.
    Q_PROPERTY(QString error MEMBER m_error NOTIFY changed)
public:
    /// `keywords` name the card's actions, for the search.
    CardView(BrokerLink& link, QString keywords) : m_link(link), m_keywords(std::move(keywords)) {}

    /// Fetches what the card shows.
    virtual void refresh() = 0;
    void setQuery(const QString& query);
    /// Whether the card, or one of its rows, answers the query.
    bool isFound() const { return isNamed() || hasRows(); }
    bool isListed() const { return m_listed; }
    void setListed(bool listed);
    void setMissing(const QString& sentence);
    void clearError() { setError({}); }

signals:
    void changed();
    void listedChanged();

protected:
    /// Brings the rows into step with the data and the query.
    virtual void publish() {}
    virtual bool hasRows() const { return false; }

    rpc::Client& client() { return m_link.client(); }
    const QString& query() const { return m_query; }
    /// A query that names the card itself leaves all its rows.
    bool isNamed() const;
    bool keeps(const QString& title, const QString& rest = {}) const;
    void setError(const QString& error);

    /// A reply's handler that reports a failure beside the controls.
    auto reportFailure() {
        return [this](const auto& outcome) { setError(outcome ? QString{} : outcome.error().message); };
    }
    /// A reply's handler that keeps the reply in `data`. A failure is the card's problem.
    template <class T>
    auto storeIn(T& data) {
        return [this, &data](const Result<T>& reply) {
            data = reply.value_or(T{});
            m_problem = reply ? QString{} : reply.error().message;
            update();
        };
    }
    void update();

private:
    BrokerLink& m_link;
    QString m_keywords;
    QString m_query;
    QString m_problem;
    QString m_error;
    QString m_missing;
    bool m_listed = false;
};

} // namespace cere::ui
