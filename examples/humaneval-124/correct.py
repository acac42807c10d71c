import re

LAST_DAYS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]


def valid_date(date):
    parts = re.fullmatch(r"(\d\d)-(\d\d)-\d{4}", date)
    if parts is None:
        return False
    month, day = int(parts[1]), int(parts[2])
    return 1 <= month <= 12 and 1 <= day <= LAST_DAYS[month - 1]
