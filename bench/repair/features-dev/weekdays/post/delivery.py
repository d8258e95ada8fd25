from datetime import timedelta

TRANSIT_DAYS = {"letter": 2, "parcel": 4}


def delivery_date(sent, kind):
    return sent + timedelta(days=TRANSIT_DAYS[kind])
