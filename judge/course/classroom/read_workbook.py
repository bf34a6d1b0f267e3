"""Reads an .xlsx file from standard input. Prints each visible worksheet's title and CSV, ended by NULs."""

import csv
import datetime
import importlib
import io
import re
import resource
import sys
import warnings
import zipfile

LARGEST_UNPACKED = 64 << 20
LARGEST_CSV = 32 << 20


def text_of(value: object, number_format: str) -> str:
    """What the cell shows, as far as that matters for ids, times and scores."""
    if isinstance(value, datetime.datetime):
        # Excel keeps a fraction of a day, in which 23:59 can be 23:58:59.999.
        rounded = value + datetime.timedelta(milliseconds=500)
        shows_time = value.time() != datetime.time() or "h" in number_format.lower()
        return rounded.strftime("%Y-%m-%d %H:%M:%S" if shows_time else "%Y-%m-%d")
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, int) and re.fullmatch("0+", number_format):
        return str(value).zfill(len(number_format))
    return "" if value is None else str(value).replace("\0", "")


def print_worksheets(source: io.BytesIO) -> None:
    if sum(entry.file_size for entry in zipfile.ZipFile(source).infolist()) > LARGEST_UNPACKED:
        sys.exit("it unpacks to more than 64 MiB")
    book = importlib.import_module("openpyxl").load_workbook(source, read_only=True, data_only=True)
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs state them wrongly, which would cut rows off
        text = io.StringIO()
        for row in sheet.iter_rows():
            csv.writer(text).writerow(text_of(cell.value, cell.number_format or "") for cell in row)
            if text.tell() > LARGEST_CSV:
                sys.exit("a worksheet holds more than 32 MiB")
        sys.stdout.buffer.write(f"{sheet.title}\0{text.getvalue()}\0".encode(errors="replace"))


resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
warnings.simplefilter("ignore")
sys.modules["numpy"] = None  # type: ignore[assignment]  # openpyxl would load it if it could, and has no need of it
try:
    print_worksheets(io.BytesIO(sys.stdin.buffer.read()))
except ImportError:
    sys.exit("the package python3-openpyxl is not installed")
except Exception as error:  # a damaged file can make openpyxl raise anything
    sys.exit(str(error) or type(error).__name__)
